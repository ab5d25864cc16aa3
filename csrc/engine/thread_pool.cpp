#include "engine/thread_pool.hpp"

#include <system_error>

namespace cram {
namespace {

constexpr auto kPollInterval = std::chrono::milliseconds(50);

// Starting and stopping a thread costs about as much as a few hundred nodes.
constexpr std::uint64_t kCheckInsAlone = 1024 / Worker::kTicksPerCheck;

}  // namespace

// One thread's worker and kernel. They last from job to job; the thread does not.
struct ThreadPool::Thread {
  Thread(ThreadPool& pool, Journal& journal)
      : worker(pool.table_, pool.marks_, journal, [this, &pool] { pool.check_in(*this); }),
        kernel(pool.make_kernel_(worker)) {}

  Worker worker;
  std::unique_ptr<Kernel> kernel;
  Clock::time_point deadline;
  std::atomic<std::uint64_t> reported_nodes{0};
  bool is_caller = false, is_aside = false;
};

ThreadPool::ThreadPool(int threads, std::size_t memory, KernelFactory make_kernel)
    : table_(memory), make_kernel_(make_kernel), thread_count_(static_cast<std::size_t>(threads)) {
  if (threads < 1) throw std::invalid_argument("there must be at least one thread");
  journals_ = std::vector<Journal>(thread_count_);
  threads_.push_back(std::make_unique<Thread>(*this, journals_[0]));
  threads_[0]->is_caller = true;
}

ThreadPool::~ThreadPool() = default;

std::uint64_t ThreadPool::nodes() const {
  std::uint64_t total = 0;
  for (const auto& thread : threads_)
    total += thread->reported_nodes.load(std::memory_order_relaxed);
  return total;
}

void ThreadPool::clear() {
  const std::lock_guard lock(aside_mutex_);
  table_.clear();
  aside_.reset();
  for (const auto& thread : threads_) {
    thread->worker.restart();
    thread->kernel->forget();
  }
}

void ThreadPool::share(const Limits& limits, std::size_t count,
                       std::optional<Clock::duration> time_each,
                       const std::function<void(Kernel&, std::size_t)>& job) {
  std::atomic<std::size_t> next{0};
  run(limits, false, [&](Thread& thread, Kernel& kernel) {
    for (std::size_t i; (i = next.fetch_add(1, std::memory_order_relaxed)) < count;) {
      if (time_each) thread.deadline = Clock::now() + *time_each;
      thread.worker.tick();
      job(kernel, i);
    }
  });
}

Kernel& ThreadPool::aside_kernel() {
  if (!aside_) {
    aside_ = std::make_unique<Thread>(*this, journals_[0]);
    aside_->is_aside = true;
  }
  return *aside_->kernel;
}

void ThreadPool::run(const Limits& limits, bool is_race, const Task& task) {
  limits_ = &limits;
  task_ = &task;
  is_race_ = is_race;
  nodes_before_ = nodes();
  check_ins_ = 0;
  next_poll_ = Clock::now() + kPollInterval;
  ended_ = false;
  work(*threads_[0]);
  wait_for_helpers();
  const std::exception_ptr failure = std::exchange(failure_, nullptr);
  if (poll_failure_) std::rethrow_exception(std::exchange(poll_failure_, nullptr));
  if (failure) std::rethrow_exception(failure);
}

void ThreadPool::work(Thread& thread) {
  thread.deadline = limits_->deadline;
  thread.worker.shortcuts = limits_->shortcuts;
  thread.worker.has_company = is_race_ && thread_count_ > 1;
  thread.worker.depth = 0;
  try {
    (*task_)(thread, *thread.kernel);
  } catch (const Stopped&) {
  } catch (const std::exception&) {
    if (end_job()) failure_ = std::current_exception();
  }
  thread.reported_nodes.store(thread.worker.nodes(), std::memory_order_relaxed);
}

void ThreadPool::check_in(Thread& thread) {
  if (thread.is_aside) return;
  thread.reported_nodes.store(thread.worker.nodes(), std::memory_order_relaxed);
  const Clock::time_point now = Clock::now();
  if (thread.is_caller) {
    poll_if_due(now);
    if (++check_ins_ == kCheckInsAlone) start_helpers();
  }
  if (ended_.load(std::memory_order_relaxed)) throw Stopped{};
  if (now >= thread.deadline) throw OutOfTime();
}

void ThreadPool::start_helpers() {
  while (threads_.size() < thread_count_) {
    threads_.push_back(std::make_unique<Thread>(*this, journals_[threads_.size()]));
  }
  try {
    for (std::size_t i = 1; i < thread_count_; ++i) {
      helpers_.emplace_back([this, &thread = *threads_[i]] {
        work(thread);
        const std::lock_guard lock(mutex_);
        ++ended_helpers_;
        helper_ended_.notify_one();
      });
    }
  } catch (const std::system_error&) {
    // The system has no more threads to give. Those that run can do the job.
  }
}

void ThreadPool::wait_for_helpers() {
  if (helpers_.empty()) return;
  std::unique_lock lock(mutex_);
  const auto all_ended = [&] { return ended_helpers_ == helpers_.size(); };
  while (!helper_ended_.wait_for(lock, kPollInterval, all_ended)) {
    lock.unlock();
    poll_if_due(Clock::now());
    lock.lock();
  }
  for (std::thread& helper : helpers_) helper.join();
  helpers_.clear();
  ended_helpers_ = 0;
}

void ThreadPool::poll_if_due(Clock::time_point now) {
  if (now < next_poll_ || !limits_->poll || poll_failure_) return;
  try {
    limits_->poll(nodes() - nodes_before_, threads_[0]->worker.depth);
  } catch (const std::exception&) {
    poll_failure_ = std::current_exception();
    end_job();
  }
  next_poll_ = Clock::now() + kPollInterval;
}

}  // namespace cram

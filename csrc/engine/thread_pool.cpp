#include "engine/thread_pool.hpp"

#include <algorithm>
#include <ctime>
#include <map>
#include <system_error>

namespace cram {
namespace {

// Starting and stopping a thread costs about as much as a few hundred nodes.
constexpr std::uint64_t kCheckInsAlone = 1024 / Searcher::kTicksPerCheck;

Clock::duration cpu_time() {
  timespec time;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

}  // namespace

// One thread's searcher and kernel. They last from job to job; the thread does not.
struct ThreadPool::Thread {
  Thread(ThreadPool& pool, Journal& journal)
      : searcher(pool.table_, pool.marks_, journal, [this, &pool] { pool.check_in(*this); }),
        kernel(pool.make_kernel_(searcher)) {}

  Searcher searcher;
  std::unique_ptr<Kernel> kernel;
  Allowance allowance;
  std::atomic<std::uint64_t> reported_nodes{0};
  std::vector<Stop> stops;  // where it was when it was stopped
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
    thread->searcher.restart();
    thread->kernel->forget();
  }
}

void ThreadPool::disown_results() {
  clear();
  std::string dropped;
  for (Journal& journal : journals_) journal.move_to(dropped);
}

std::vector<Searcher*> ThreadPool::searchers() {
  std::vector<Searcher*> all;
  for (const auto& thread : threads_) all.push_back(&thread->searcher);
  return all;
}

void ThreadPool::share(const Limits& limits, std::size_t count,
                       const std::function<void(Kernel&, std::size_t)>& job) {
  std::atomic<std::size_t> next{0};
  together(limits, [&](Kernel& kernel, Allowance&) {
    for (std::size_t i; (i = next.fetch_add(1, std::memory_order_relaxed)) < count;) {
      kernel.searcher.tick();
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

void ThreadPool::run(const Limits& limits, bool is_race, const Errand& errand) {
  limits_ = &limits;
  errand_ = &errand;
  is_race_ = is_race;
  is_slice_ = is_race && limits.slice;
  slice_end_.reset();
  if (is_slice_) peers_.value().begin_slice();
  nodes_before_ = nodes();
  callers_nodes_before_ = threads_[0]->searcher.nodes();
  check_ins_ = 0;
  next_poll_ = Clock::now() + kPollInterval;
  ended_ = false;
  work(*threads_[0]);
  wait_for_helpers();
  const std::exception_ptr failure = std::exchange(failure_, nullptr);
  const std::exception_ptr poll_failure = std::exchange(poll_failure_, nullptr);
  if (is_slice_) note_stops();
  if (is_contradicted_.exchange(false)) {
    disown_results();
    throw Contradiction();
  }
  if (poll_failure) std::rethrow_exception(poll_failure);
  if (failure) std::rethrow_exception(failure);
}

void ThreadPool::work(Thread& thread) {
  thread.allowance = {limits_->deadline};
  thread.searcher.shortcuts = limits_->shortcuts;
  thread.searcher.has_company = is_slice_ || (is_race_ && thread_count_ > 1);
  thread.searcher.peers = is_slice_ ? &*peers_ : nullptr;
  thread.searcher.depth = 0;
  try {
    (*errand_)(*thread.kernel, thread.allowance);
  } catch (const Stopped&) {
  } catch (const Contradiction&) {
    is_contradicted_ = true;
    end_job();
  } catch (const std::exception&) {
    if (end_job()) failure_ = std::current_exception();
  }
  thread.reported_nodes.store(thread.searcher.nodes_expanded(), std::memory_order_relaxed);
}

void ThreadPool::check_in(Thread& thread) {
  if (thread.is_aside) return;
  thread.reported_nodes.store(thread.searcher.nodes_expanded(), std::memory_order_relaxed);
  const Clock::time_point now = Clock::now();
  if (thread.is_caller) {
    poll_if_due(now);
    if (++check_ins_ == (is_slice_ ? 1 : kCheckInsAlone)) start_helpers();
  }
  const Searcher& searcher = thread.searcher;
  const bool is_ended = ended_.load(std::memory_order_relaxed);
  const bool is_late =
      !std::exchange(thread.allowance.is_new, false) && now >= thread.allowance.deadline;
  if (is_ended || is_late || --thread.allowance.check_ins == 0 ||
      (is_slice_ && thread.is_caller && is_slice_over(searcher))) {
    if (is_slice_) thread.stops = searcher.stops();
    if (is_ended) throw Stopped{};
    throw OutOfTime();
  }
  for (std::size_t depth = 0; depth < searcher.path.size(); ++depth) {
    const Searcher::Step& step = searcher.path[depth];
    if (step.is_needless && step.is_needless(step.context)) throw Needless{depth + 1};
  }
}

bool ThreadPool::is_slice_over(const Searcher& caller) {
  if (caller.nodes() == callers_nodes_before_) return false;
  if (!slice_end_) slice_end_ = cpu_time() + *limits_->slice;
  return cpu_time() >= *slice_end_;
}

void ThreadPool::note_stops() {
  std::map<std::uint64_t, std::uint64_t> nodes_in;
  for (const auto& thread : threads_) {
    for (const Stop stop : std::exchange(thread->stops, {})) {
      nodes_in[stop.key] = std::max(nodes_in[stop.key], stop.nodes);
    }
  }
  stops_.clear();
  for (const auto& [key, nodes] : nodes_in) stops_.push_back({key, nodes});
  peers_->locate(peers_->number, stops_);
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
    limits_->poll(nodes() - nodes_before_, threads_[0]->searcher.depth);
  } catch (const std::exception&) {
    poll_failure_ = std::current_exception();
    end_job();
  }
  next_poll_ = Clock::now() + kPollInterval;
}

}  // namespace cram

#include "engine/thread_pool.hpp"

#include <system_error>

namespace cram {
namespace {

constexpr auto kPollInterval = std::chrono::milliseconds(50);

// Starting and stopping a thread costs about as much as a few hundred nodes.
constexpr std::uint64_t kCheckInsAlone = 1024 / Worker::kTicksPerCheck;

}  // namespace

// One thread's worker and kernel. They last from job to job; the thread does not.
struct Crew::Hand {
  Hand(Crew& crew, Journal& journal)
      : worker(crew.table_, crew.claims_, journal, [this, &crew] { crew.check_in(*this); }),
        kernel(crew.make_kernel_(worker)) {}

  Worker worker;
  std::unique_ptr<Kernel> kernel;
  Clock::time_point deadline;
  std::atomic<std::uint64_t> reported_nodes{0};
  bool is_caller = false, is_aside = false;
};

Crew::Crew(int threads, std::size_t memory, KernelFactory make_kernel)
    : table_(memory), make_kernel_(make_kernel), thread_count_(static_cast<std::size_t>(threads)) {
  if (threads < 1) throw std::invalid_argument("there must be at least one thread");
  journals_ = std::vector<Journal>(thread_count_);
  hands_.push_back(std::make_unique<Hand>(*this, journals_[0]));
  hands_[0]->is_caller = true;
}

Crew::~Crew() = default;

std::uint64_t Crew::nodes() const {
  std::uint64_t total = 0;
  for (const auto& hand : hands_) total += hand->reported_nodes.load(std::memory_order_relaxed);
  return total;
}

void Crew::clear() {
  const std::lock_guard lock(aside_mutex_);
  table_.clear();
  aside_.reset();
  for (const auto& hand : hands_) {
    hand->worker.restart();
    hand->kernel->forget();
  }
}

void Crew::share(const Orders& orders, std::size_t count, std::optional<Clock::duration> time_each,
                 const std::function<void(Kernel&, std::size_t)>& job) {
  std::atomic<std::size_t> next{0};
  run(orders, false, [&](Hand& hand, Kernel& kernel) {
    for (std::size_t i; (i = next.fetch_add(1, std::memory_order_relaxed)) < count;) {
      if (time_each) hand.deadline = Clock::now() + *time_each;
      hand.worker.tick();
      job(kernel, i);
    }
  });
}

Kernel& Crew::aside_kernel() {
  if (!aside_) {
    aside_ = std::make_unique<Hand>(*this, journals_[0]);
    aside_->is_aside = true;
  }
  return *aside_->kernel;
}

void Crew::run(const Orders& orders, bool is_race, const Task& task) {
  orders_ = &orders;
  task_ = &task;
  is_race_ = is_race;
  nodes_before_ = nodes();
  check_ins_ = 0;
  next_poll_ = Clock::now() + kPollInterval;
  ended_ = false;
  work(*hands_[0]);
  wait_for_helpers();
  const std::exception_ptr failure = std::exchange(failure_, nullptr);
  if (poll_failure_) std::rethrow_exception(std::exchange(poll_failure_, nullptr));
  if (failure) std::rethrow_exception(failure);
}

void Crew::work(Hand& hand) {
  hand.deadline = orders_->deadline;
  hand.worker.shortcuts = orders_->shortcuts;
  hand.worker.has_company = is_race_ && thread_count_ > 1;
  hand.worker.depth = 0;
  try {
    (*task_)(hand, *hand.kernel);
  } catch (const Stopped&) {
  } catch (const std::exception&) {
    if (end_job()) failure_ = std::current_exception();
  }
  hand.reported_nodes.store(hand.worker.nodes(), std::memory_order_relaxed);
}

void Crew::check_in(Hand& hand) {
  if (hand.is_aside) return;
  hand.reported_nodes.store(hand.worker.nodes(), std::memory_order_relaxed);
  const Clock::time_point now = Clock::now();
  if (hand.is_caller) {
    poll_if_due(now);
    if (++check_ins_ == kCheckInsAlone) start_helpers();
  }
  if (ended_.load(std::memory_order_relaxed)) throw Stopped{};
  if (now >= hand.deadline) throw OutOfTime();
}

void Crew::start_helpers() {
  while (hands_.size() < thread_count_) {
    hands_.push_back(std::make_unique<Hand>(*this, journals_[hands_.size()]));
  }
  try {
    for (std::size_t i = 1; i < thread_count_; ++i) {
      helpers_.emplace_back([this, &hand = *hands_[i]] {
        work(hand);
        const std::lock_guard lock(mutex_);
        ++ended_helpers_;
        helper_ended_.notify_one();
      });
    }
  } catch (const std::system_error&) {
    // The system has no more threads to give. Those that run can do the job.
  }
}

void Crew::wait_for_helpers() {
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

void Crew::poll_if_due(Clock::time_point now) {
  if (now < next_poll_ || !orders_->poll || poll_failure_) return;
  try {
    orders_->poll(nodes() - nodes_before_, hands_[0]->worker.depth);
  } catch (const std::exception&) {
    poll_failure_ = std::current_exception();
    end_job();
  }
  next_poll_ = Clock::now() + kPollInterval;
}

}  // namespace cram

// The threads of one engine, over one table.
//
// The calling thread searches too, and starts the others only once a job has proved to be long, so
// a small job starts no thread. No thread outlives its call.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <functional>
#include <limits>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <thread>
#include <type_traits>
#include <vector>

#include "search/kernel.hpp"

namespace cram {

using Clock = std::chrono::steady_clock;

inline constexpr auto kPollInterval = std::chrono::milliseconds(50);

// What a job runs under.
struct Limits {
  bool shortcuts = true;
  Clock::time_point deadline = Clock::time_point::max();
  // Makes a race one slice of a cluster's search: it ends in OutOfTime once the calling thread has
  // searched for so much CPU time. That counts from the first node, so every slice gets ahead.
  std::optional<Clock::duration> slice;
  // Called on the calling thread about every 50 ms, with the nodes of this job and the depth
  // reached. What it throws ends the job, and reaches the caller.
  std::function<void(std::uint64_t, int)> poll;
};

// How long one thread may go on before it throws OutOfTime.
struct Allowance {
  Clock::time_point deadline;
  std::uint64_t check_ins = std::numeric_limits<std::uint64_t>::max();
  // The first check-in may come at once, so it lets the deadline pass. However late a job is, a
  // theorem then has the time to settle it.
  bool is_new = true;
};

class ThreadPool {
 public:
  ThreadPool(int threads, std::size_t memory, KernelFactory make_kernel);
  ~ThreadPool();

  std::uint64_t nodes() const;  // of all jobs so far
  std::size_t threads() const { return thread_count_; }
  std::size_t memory() const { return table_.max_bytes(); }
  double fullness() const { return table_.fullness(); }
  Table& table() { return table_; }
  std::span<Journal> journals() { return journals_; }
  std::vector<Searcher*> searchers();
  void clear();  // the next job then runs just as a first one does

  // After a contradiction there is no telling which result is wrong, so this drops them all.
  void disown_results();

  // A worker of a cluster has peers, and its last slice stopped inside some positions.
  std::optional<Peers>& peers() { return peers_; }
  const std::vector<Stop>& stops() const { return stops_; }

  // Runs `errand(kernel)`, which reads or writes the table but does not search. Any thread may call
  // this at any time, even from a job's poll.
  auto aside(auto errand) {
    const std::lock_guard lock(aside_mutex_);
    return errand(aside_kernel());
  }

  // Every thread runs `job(kernel)`. The first to end gives the result, or the exception.
  template <class Job>
  auto race(const Limits& limits, Job job) {
    std::optional<std::invoke_result_t<Job, Kernel&>> result;
    run(limits, true, [&](Kernel& kernel, Allowance&) {
      auto found = job(kernel);
      if (end_job()) result = std::move(found);
    });
    return *std::move(result);
  }

  // One thread runs `job(kernel)`, which would gain nothing from more.
  template <class Job>
  auto alone(const Limits& limits, Job job) {
    std::optional<std::invoke_result_t<Job, Kernel&>> result;
    share(limits, 1, [&](Kernel& kernel, std::size_t) { result = job(kernel); });
    return *std::move(result);
  }

  // The threads share out `job(kernel, i)` for each i below `count`.
  void share(const Limits& limits, std::size_t count,
             const std::function<void(Kernel&, std::size_t)>& job);

  // Every thread runs `errand(kernel, allowance)` to its end, and may renew its own allowance.
  using Errand = std::function<void(Kernel&, Allowance&)>;
  void together(const Limits& limits, const Errand& errand) { run(limits, false, errand); }

 private:
  struct Thread;

  Kernel& aside_kernel();
  void run(const Limits& limits, bool is_race, const Errand& errand);
  void work(Thread& thread);
  void check_in(Thread& thread);
  bool is_slice_over(const Searcher& caller);
  void note_stops();
  void start_helpers();
  void wait_for_helpers();
  void poll_if_due(Clock::time_point now);
  bool end_job() { return !ended_.exchange(true); }  // true for the first to ask

  Table table_;
  Marks marks_;
  std::optional<Peers> peers_;
  std::vector<Stop> stops_;  // of the last slice
  KernelFactory make_kernel_;
  std::size_t thread_count_;
  std::vector<Journal> journals_;                 // one for each thread
  std::vector<std::unique_ptr<Thread>> threads_;  // the calling thread's first
  std::unique_ptr<Thread> aside_;
  std::mutex aside_mutex_;

  // The job in hand.
  const Limits* limits_ = nullptr;
  const Errand* errand_ = nullptr;
  bool is_race_ = false, is_slice_ = false;
  std::optional<Clock::duration> slice_end_;  // on the CPU clock
  std::uint64_t callers_nodes_before_ = 0;
  std::uint64_t nodes_before_ = 0, check_ins_ = 0;
  Clock::time_point next_poll_;
  std::vector<std::thread> helpers_;
  std::exception_ptr failure_, poll_failure_;
  std::atomic<bool> is_contradicted_{false};
  alignas(64) std::atomic<bool> ended_{false};

  alignas(64) std::mutex mutex_;
  std::condition_variable helper_ended_;
  std::size_t ended_helpers_ = 0;
};

}  // namespace cram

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
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <thread>
#include <type_traits>
#include <vector>

#include "search/kernel.hpp"

namespace cram {

using Clock = std::chrono::steady_clock;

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

class ThreadPool {
 public:
  ThreadPool(int threads, std::size_t memory, KernelFactory make_kernel);
  ~ThreadPool();

  std::uint64_t nodes() const;  // of all jobs so far
  std::size_t threads() const { return thread_count_; }
  std::size_t memory() const { return table_.max_bytes(); }
  double fullness() const { return table_.fullness(); }
  std::uint64_t shares_done() const { return shares_done_; }  // of `share`, in all jobs so far
  std::span<Journal> journals() { return journals_; }
  void clear();  // the next job then runs just as a first one does

  // The threads share out `read(kernel, piece)`, which stores a key for every 20 bytes or so.
  void load(const std::vector<std::string_view>& pieces,
            const std::function<void(Kernel&, std::string_view)>& read);

  // For a cluster, while no job runs. See threads/news.hpp.
  void join_cluster(std::uint64_t number) { peers_.emplace(number); }
  std::string tell(std::size_t max_bytes);            // of the slices since the last call
  std::string tell_all(std::size_t max_bytes) const;  // of the whole table
  void hear(const std::vector<std::string_view>& news, unsigned min_worth);

  // Runs `errand(kernel)`, which reads or writes the table but does not search. Any thread may call
  // this at any time, even from a job's poll.
  template <class Errand>
  auto aside(Errand errand) {
    const std::lock_guard lock(aside_mutex_);
    return errand(aside_kernel());
  }

  // Every thread runs `job(kernel)`. The first to end gives the result, or the exception.
  template <class Job>
  auto race(const Limits& limits, Job job) {
    std::optional<std::invoke_result_t<Job, Kernel&>> result;
    run(limits, true, [&](Thread&, Kernel& kernel) {
      auto found = job(kernel);
      if (end_job()) result = std::move(found);
    });
    return *std::move(result);
  }

  // One thread runs `job(kernel)`, which would gain nothing from more.
  template <class Job>
  auto alone(const Limits& limits, Job job) {
    std::optional<std::invoke_result_t<Job, Kernel&>> result;
    share(limits, 1, std::nullopt, [&](Kernel& kernel, std::size_t) { result = job(kernel); });
    return *std::move(result);
  }

  // The threads share out `job(kernel, i)` for each i below `count`, each with `time_each` to run.
  void share(const Limits& limits, std::size_t count, std::optional<Clock::duration> time_each,
             const std::function<void(Kernel&, std::size_t)>& job);

 private:
  struct Thread;
  using Task = std::function<void(Thread&, Kernel&)>;

  Kernel& aside_kernel();
  void disown_results();
  void run(const Limits& limits, bool is_race, const Task& task);
  void work(Thread& thread);
  void check_in(Thread& thread);
  bool is_slice_over(const Worker& caller);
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
  const Task* task_ = nullptr;
  bool is_race_ = false, is_slice_ = false;
  std::optional<Clock::duration> slice_end_;  // on the CPU clock
  std::uint64_t callers_nodes_before_ = 0;
  std::uint64_t nodes_before_ = 0, check_ins_ = 0;
  Clock::time_point next_poll_;
  std::vector<std::thread> helpers_;
  std::exception_ptr failure_, poll_failure_;
  std::atomic<bool> is_contradicted_{false};
  alignas(64) std::atomic<bool> ended_{false};

  alignas(64) std::atomic<std::uint64_t> shares_done_{0};

  std::mutex mutex_;
  std::condition_variable helper_ended_;
  std::size_t ended_helpers_ = 0;
};

}  // namespace cram

// Numbered tasks are shared among threads, which last only as long as the tasks do.
#pragma once

#include <algorithm>
#include <atomic>
#include <exception>
#include <thread>
#include <vector>

namespace pittari::inline PITTARI_VARIANT {

// Calls `work(thread, task)` for each task. The caller is thread 0. After a failure no more tasks
// begin, and it is thrown when all the threads have ended.
template <class Work> void share_tasks(int threads, std::size_t tasks, const Work& work) {
  std::atomic<std::size_t> next = 0;
  std::vector<std::exception_ptr> failures(std::min<std::size_t>(threads, tasks));
  const auto serve = [&](int thread) {
    try {
      for (std::size_t task = next++; task < tasks; task = next++) work(thread, task);
    } catch (...) {
      failures[thread] = std::current_exception();
      next = tasks;
    }
  };
  std::vector<std::thread> helpers;
  helpers.reserve(failures.size());
  for (std::size_t thread = 1; thread < failures.size(); ++thread) {
    try {
      helpers.emplace_back(serve, static_cast<int>(thread));
    } catch (const std::exception&) {
      break; // The threads that did start do all the tasks.
    }
  }
  if (tasks > 0) serve(0);
  for (std::thread& helper : helpers) helper.join();
  for (const std::exception_ptr& failure : failures)
    if (failure) std::rethrow_exception(failure);
}

} // namespace pittari::inline PITTARI_VARIANT

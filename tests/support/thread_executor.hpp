// An executor of plain threads, all of which always join in.
#pragma once

#include <functional>
#include <thread>
#include <vector>

#include "engine/base/control.hpp"

namespace loyd::test {

class ThreadExecutor final : public Executor {
 public:
  explicit ThreadExecutor(int size) : size_(size) {}

  [[nodiscard]] int size() const override { return size_; }
  void run(const std::function<void()>& worker) override {
    std::vector<std::jthread> others;
    for (int i = 1; i < size_; ++i) others.emplace_back(worker);
    worker();
  }

  [[nodiscard]] Control control() {
    Control control;
    control.crew = this;
    return control;
  }

 private:
  int size_;
};

}  // namespace loyd::test

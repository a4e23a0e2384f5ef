// Changes a value for as long as a scope lasts.
#pragma once

#include <utility>

namespace nimprove {

template <class T>
class Restored {
 public:
  Restored(T& place, T value) : place_(place), before_(std::exchange(place, std::move(value))) {}
  Restored(const Restored&) = delete;
  Restored& operator=(const Restored&) = delete;
  ~Restored() { place_ = std::move(before_); }

 private:
  T& place_;
  T before_;
};

}  // namespace nimprove

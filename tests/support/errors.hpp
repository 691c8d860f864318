#pragma once

#include <string>

#include "model/error.hpp"

namespace launchlab::test {

// The message of the error that `action` throws, or "no error".
template <class Error = InputError, class Action>
std::string error_of(Action action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace launchlab::test

#include "tools/cli/session.hpp"

#include <exception>
#include <new>

#include "engine/base/process_memory.hpp"

namespace loyd::cli {

void Session::attempt(const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    fail(error.what(), exit_for(error.fault()));
  } catch (const process_memory::LimitReached& refusal) {
    fail(refusal.what(), Exit::limit);
  } catch (const std::bad_alloc&) {
    fail("out of memory; give a lower --memory-limit, or use smaller tables", Exit::limit);
  } catch (const std::exception& error) {
    fail(error.what(), Exit::failure);
  }
}

}  // namespace loyd::cli

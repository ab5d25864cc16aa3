#!/usr/bin/env bash
# Builds the core's own tests under ASan with UBSan, then under ThreadSanitizer, and runs them.
# Needs CMake and GoogleTest.
set -euo pipefail
cd "$(dirname "$0")/../.."

run() {
  local build="build/sanitize-${1%%,*}"
  cmake -S . -B "$build" -DCRAMSOLVER_PYTHON=OFF -DCRAMSOLVER_NATIVE_TESTS=ON \
    -DCMAKE_UNITY_BUILD=ON -DCRAMSOLVER_WIDE_KERNELS="$3" \
    -DCMAKE_CXX_FLAGS="-O1 -g1 -DCRAM_INLINE=inline -fsanitize=$1 -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS" \
    >/dev/null
  cmake --build "$build" --parallel 2 >/dev/null
  # Older ThreadSanitizers cannot place their shadow memory under a wide address randomisation.
  local launcher=(setarch "$(uname -m)" -R)
  "${launcher[@]}" true 2>/dev/null || launcher=(env)
  TSAN_OPTIONS=halt_on_error=1 "${launcher[@]}" "$build/tests/native/core_test" \
    --gtest_brief=1 --gtest_filter="$2"
}

run address,undefined '*' ON
run thread '*Table*:*Threads*' OFF # the kernels differ in nothing that threads share

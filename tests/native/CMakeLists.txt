find_package(GTest REQUIRED)
add_executable(core_test rules_test.cpp table_test.cpp threads_test.cpp)
target_link_libraries(core_test PRIVATE cram_core GTest::gtest_main)

find_package(GTest REQUIRED)
add_executable(core_test drawing_cache_test.cpp forms_test.cpp graphs_test.cpp rules_test.cpp sharing_test.cpp table_test.cpp threads_test.cpp)
target_link_libraries(core_test PRIVATE cram_core GTest::gtest_main)

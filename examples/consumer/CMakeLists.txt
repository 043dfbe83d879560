# A project that uses the libraries: from an installed package, or from a git URL if one is given.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)

set(EXACTSOLVE_GIT_URL "" CACHE STRING "Where to fetch exactsolve from")
set(EXACTSOLVE_GIT_TAG main CACHE STRING "The branch, tag or commit to fetch")

if(EXACTSOLVE_GIT_URL)
    include(FetchContent)
    FetchContent_Declare(exactsolve GIT_REPOSITORY "${EXACTSOLVE_GIT_URL}" GIT_TAG "${EXACTSOLVE_GIT_TAG}")
    FetchContent_MakeAvailable(exactsolve)
else()
    find_package(exactsolve 1.0 REQUIRED)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE exactsolve::float)

find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

exactsolve_list_sources(common_sources common)
add_library(exactsolve_cli STATIC ${common_sources})
exactsolve_configure(exactsolve_cli)
target_link_libraries(exactsolve_cli
    PUBLIC exactsolve::compare nlohmann_json::nlohmann_json
    PRIVATE CLI11::CLI11)
target_compile_definitions(exactsolve_cli PRIVATE EXACTSOLVE_VERSION="${PROJECT_VERSION}")

foreach(program exactsolve exactcompare)
    exactsolve_list_sources(sources ${program})
    add_executable(${program} ${sources})
    exactsolve_configure(${program})
    target_link_libraries(${program} PRIVATE exactsolve_cli)
endforeach()

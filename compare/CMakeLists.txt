exactsolve_add_library(compare)
target_link_libraries(exactsolve_compare PUBLIC exactsolve::float exactsolve::search exactsolve::program)
exactsolve_embed_files(exactsolve_compare exactsolve::poker proof_examples examples/poker/*.toml)
exactsolve_embed_files(exactsolve_compare exactsolve::atlas game_examples
    examples/games/*.toml examples/games/certificates/*.toml)

#include "compare/poker/examples.hpp"

#include "compare/poker/verdicts.hpp"

namespace exactsolve::poker {

std::vector<ClaimVerdict> prove_text(std::string_view text, const std::string& name) {
    const GameFile file = parse_game_file(text, name);
    const Proof proof = prove(file);
    std::vector<ClaimVerdict> verdicts;
    for (std::size_t index = 0; index < file.claims.size(); ++index) {
        const Claim& claim = file.claims[index];
        const Finding& finding = proof.findings[index];
        verdicts.push_back({claim.name, finding.verdict, claim.expected, reason_for(file, claim, finding)});
    }
    return verdicts;
}

} // namespace exactsolve::poker

#include "compare/poker/strategy_table.hpp"

#include "compare/poker/latex.hpp"
#include "compare/render/markdown.hpp"
#include "exact/numbers/decimal.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace exactsolve::poker {
namespace {

using render::Cell;

constexpr std::size_t table_decimals = 6;

Cell operator+(const Cell& left, const Cell& right) {
    return {left.text + right.text, left.markdown + right.markdown};
}

Cell number_cell(const Game& game, const Number& number) {
    if (!number.is_constant() || number.constant().get_den() == 1) {
        return formula_cell(game, number);
    }
    return fmt::format("{} ({})", game.text_of(number), to_decimal(number.constant(), table_decimals));
}

Cell play_cell(const Game& game, const Node& decision, const Piece& piece) {
    Cell cell = "";
    for (std::size_t action = 0; action < decision.actions.size(); ++action) {
        const Number& chance = piece.chances[action];
        if (!chance.is_zero()) {
            cell = cell + (cell.text.empty() ? "" : ", ") + decision.actions[action].name +
                   (chance == 1 ? Cell("") : " " + number_cell(game, chance));
        }
    }
    return cell;
}

bool counts_cards(const Game& game, const Strategy& strategy) {
    return game.cards && std::all_of(strategy.begin(), strategy.end(), [&game](const Piece& piece) {
               return piece.until.is_constant() && *game.cards % piece.until.constant().get_den() == 0;
           });
}

std::vector<render::Row> piece_rows(const Game& game, const Strategy& strategy, std::size_t node,
                                    bool as_cards) {
    const Number cards = mpq_class(game.cards.value_or(1));
    std::vector<render::Row> rows;
    Number from;
    for (const Piece& piece : strategy) {
        if (piece.until != from) {
            rows.push_back({number_cell(game, as_cards ? from * cards + 1 : from),
                            number_cell(game, as_cards ? piece.until * cards : piece.until),
                            play_cell(game, game.nodes[node], piece)});
        }
        from = piece.until;
    }
    return rows;
}

render::Row piece_header(bool as_cards) {
    return {as_cards ? "From card" : "From hand", "To", "Play"};
}

std::string hands_in_words(const Game& game, Player player) {
    const auto math = [&game](const Number& number) { return inline_math(latex_of(game, number)); };
    std::string ranges;
    Number from;
    for (const HandRange& range : game.hands[player]) {
        if (!range.chance.is_zero()) {
            ranges += fmt::format("{} from {} to {} with chance {}", ranges.empty() ? "" : ", or", math(from),
                                  math(range.until), math(range.chance));
        }
        from = range.until;
    }
    return fmt::format("{} holds a uniform number{}.", render::escape_markdown(game.players[player]),
                       ranges.empty() ? " from 0 to 1" : ranges);
}

} // namespace

render::Table rules_table(const Game& game) {
    render::Table table{{"Moves", "Ending"}};
    for (const Node& node : game.nodes) {
        if (!node.is_ending()) {
            continue;
        }
        const Ending& ending = node.ending;
        const std::string winner =
            ending.kind == Ending::Kind::showdown ? "the better hand" : game.players[ending.winner];
        table.rows.push_back(
            {Cell::code(node.path), ending.kind == Ending::Kind::push
                                        ? Cell("no one wins")
                                        : winner + " wins " + formula_cell(game, ending.amount)});
    }
    return table;
}

std::string deal_in_words(const Game& game) {
    const std::string both = render::escape_markdown(game.players[0] + " and " + game.players[1]);
    std::string text = fmt::format("{} each hold a uniform number from 0 to 1.", both);
    if (game.cards) {
        text = fmt::format("{} are dealt two different cards from a deck of {}.", both, *game.cards);
    } else if (!game.hands[0].empty() || !game.hands[1].empty()) {
        text = hands_in_words(game, 0) + " " + hands_in_words(game, 1);
    }
    text +=
        fmt::format(" The {} is the better hand.", game.best_hand == BestHand::lowest ? "lower" : "higher");
    if (game.parameter) {
        text += fmt::format(" Throughout, {}.", inline_math(latex_of(game, game.range())));
    }
    return text;
}

render::Table strategy_table(const Game& game, const Profile& profile, std::size_t node) {
    const bool as_cards = counts_cards(game, profile[node]);
    return {piece_header(as_cards), piece_rows(game, profile[node], node, as_cards)};
}

render::Table profile_table(const Game& game, const Profile& profile) {
    const bool as_cards = std::all_of(profile.begin(), profile.end(), [&game](const Strategy& strategy) {
        return counts_cards(game, strategy);
    });
    render::Table table{piece_header(as_cards)};
    table.header.insert(table.header.begin(), "Decision");
    for (std::size_t node = 0; node < game.nodes.size(); ++node) {
        if (game.nodes[node].actions.size() < 2) {
            continue;
        }
        Cell name = Cell::code(game.decision_name(node));
        for (render::Row& row : piece_rows(game, profile[node], node, as_cards)) {
            row.insert(row.begin(), std::exchange(name, ""));
            table.rows.push_back(std::move(row));
        }
    }
    return table;
}

} // namespace exactsolve::poker

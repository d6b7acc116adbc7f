#pragma once

#include <string>
#include <vector>

#include "tools/analysis/judge/judgement.hpp"

namespace heapcast {

std::string judgement_text(const Judgement& judgement);
std::string judgement_json(const Judgement& judgement);

// What the text and the page share.
/// "+2.5%"
std::string signed_share(double change);
/// "-3% to +8%", or nothing.
std::string range_of(const RelativeChange& change);
/// The runs in trouble with the rule, beside those with HotSpot's own.
std::string trouble_of(const RuleScore& score);
/// What is clearly better and worse overall, and the program that loses most.
std::string verdict_on(const JudgedRule& rule);
constexpr const char* how_to_read_changes =
    "Figures are changes against HotSpot's own rules, and less is better. A range holds the true mean four "
    "times in five: "
    "over seeds for one program, and over programs like these overall.";

}  // namespace heapcast

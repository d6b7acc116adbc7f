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
    "Figures are mean changes against HotSpot's own rules, and less is better. Each comes with its 80% "
    "confidence interval, which comes from the seeds for one program, and from the programs for the overall "
    "figure. A run is in trouble if it has an OutOfMemoryError, a forced Full or degenerated GC, or an "
    "allocation stall; the count with the rule comes first, and that with HotSpot's own second.";

}  // namespace heapcast

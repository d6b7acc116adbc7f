#pragma once

#include <string>

namespace heapcast {
class Profile;
struct CensusComparison;
struct CollectorComparison;
struct GcLog;
struct Judgement;
struct LogDiagnosis;
struct ProfileDiff;
struct RegionTrace;
struct SurvivalComparison;
struct SweepResult;
struct Validation;
struct WhatIf;
}  // namespace heapcast

// Each gives the whole text of a page.
namespace heapcast::html {

std::string census_page(const CensusComparison& census);
std::string collectors_page(const CollectorComparison& comparison);
std::string diff_page(const Profile& base, const Profile& current, const ProfileDiff& diff);
std::string judgement_page(const Judgement& judgement);
std::string log_page(const GcLog& log, const LogDiagnosis& diagnosis);
/// `name` is the region log's.
std::string regions_page(const std::string& name, const RegionTrace& trace);
std::string survival_page(const SurvivalComparison& comparison);
std::string sweep_page(const SweepResult& sweep);
std::string validation_page(const Validation& validation);
std::string whatif_page(const WhatIf& answer);

}  // namespace heapcast::html

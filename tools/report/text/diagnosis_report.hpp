#pragma once

#include <nlohmann/json.hpp>

#include <string>

#include "tools/analysis/diagnosis/log_diagnosis.hpp"

namespace heapcast {

std::string findings_text(const std::vector<html::Finding>& findings);
/// To follow the figures of `inspection_text`.
std::string diagnosis_text(const LogDiagnosis& diagnosis);
/// The keys that join those of `inspection_json`.
nlohmann::ordered_json diagnosis_json(const GcLog& log, const LogDiagnosis& diagnosis);

}  // namespace heapcast

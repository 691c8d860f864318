// The program that tries a student's file, which scripts/check-exercise copies to staged.hpp.
#include "checker/submit.hpp"
#include "course.hpp"
#include "staged.hpp"

int main() { course::submit(course::cases_for<staged_exercise, answer>()); }

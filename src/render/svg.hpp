#pragma once

#include <string>
#include <string_view>

namespace launchlab::render {

enum class Anchor { start, middle, end };

struct TextStyle {
  double size = 12;
  Anchor anchor = Anchor::start;
  std::string_view fill = "#222222";
  bool bold = false;
};

struct Box {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;
};

// Shapes gathered for one picture. All text is escaped here.
class Svg {
 public:
  // The tooltip shows when the pointer rests on the box.
  void rect(const Box& box, std::string_view fill, std::string_view stroke = "none",
            std::string_view tooltip = {});
  void line(double x1, double y1, double x2, double y2, std::string_view stroke, double width = 1);

  // y is the baseline.
  void text(double x, double y, std::string_view words, const TextStyle& style = {});

  // Another picture, with its origin at (x, y).
  void place(const Svg& part, double x, double y);

  // Markup that the caller has escaped.
  void raw(std::string_view markup) { body_ += markup; }

  // A whole file on a white ground, which can also stand inside an HTML page.
  std::string document(double width, double height, std::string_view title) const;

 private:
  std::string body_;
};

// A generous guess, since the viewer chooses the font.
double text_width(std::string_view words, double size = 12);

// Black or white, whichever reads better on a "#RRGGBB" fill.
std::string_view ink_on(std::string_view fill);

// The "#RRGGBB" colour mixed with white: 0 leaves it, and 1 gives white.
std::string tinted(std::string_view colour, double white);

}  // namespace launchlab::render

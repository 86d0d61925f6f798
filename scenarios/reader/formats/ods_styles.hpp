#pragma once

#include "scenarios/reader/formats/archive.hpp"
#include "scenarios/reader/formats/number_format.hpp"

#include <map>

namespace muster {

/// The styles of an .ods file, as far as they bear on what its cells mean.
class OdsStyles {
public:
    /// Adds the styles that are children of this element. Of two with one name, the later is used.
    void add(pugi::xml_node styles);

    /// Empty if the style, its parents and its family's default all leave it open.
    std::optional<bool> strikes(const std::string& family, const std::string& name) const;
    bool has_no_height(const std::string& row_style) const;
    NumberFormat format_of(const std::string& cell_style) const;

private:
    struct Style {
        std::string parent;
        std::optional<bool> struck;
        std::optional<bool> no_height;
        std::optional<std::string> data_style;
    };

    /// A number format's last subformat, and the names of those that are tried before it.
    struct DataStyle {
        NumberFormat::Subformat own;
        bool for_text = false;
        std::vector<std::pair<NumberFormat::Condition, std::string>> cases;
    };

    static DataStyle data_style_in(pugi::xml_node element);
    template <typename Property>
    std::optional<Property> inherited(const std::string& family, std::string name,
                                      std::optional<Property> Style::*property) const;

    /// By family and name. A family's default has no name.
    std::map<std::pair<std::string, std::string>, Style> styles_;
    std::map<std::string, DataStyle> data_styles_;
};

} // namespace muster

#pragma once

#include "scenarios/reader/document/input_budget.hpp"

#include <pugixml.hpp>

#include <map>

struct zip;

namespace muster {

/// A zip file of XML parts, as both kinds of workbook are. A part's name is compared as a path,
/// without regard to case or percent-encoding.
class Archive {
public:
    /// The budget must outlive it.
    Archive(std::string bytes, Place file, InputBudget& budget);
    Archive(const Archive&) = delete; // the library points at its bytes
    Archive& operator=(const Archive&) = delete;
    ~Archive();

    const Place& place() const { return file_; }
    bool has(const std::string& part) const;
    /// The part's unpacked size is taken from the budget.
    pugi::xml_document xml(const std::string& part);
    /// Takes the text that a cell is given from an allowance, since many cells can share one text.
    void spend_text(std::size_t bytes, const Place& sheet);

    [[noreturn]] void refuse_as_damaged(const std::string& cause) const;

private:
    std::string unpack(const std::string& part);
    [[noreturn]] void refuse_size(const std::string& limit) const;

    std::string bytes_;
    Place file_;
    InputBudget* budget_;
    std::unique_ptr<zip, void (*)(zip*)> zip_;
    std::multimap<std::string, std::uint64_t> entries_; ///< by the names of their parts
    std::size_t text_bytes_ = 0;
};

/// Without its prefix.
std::string_view local_name(pugi::xml_node node);
/// Whether the element has this name, under any prefix.
bool is_element(pugi::xml_node node, std::string_view name);
pugi::xml_node child_element(pugi::xml_node parent, std::string_view name);
std::vector<pugi::xml_node> elements_of(pugi::xml_node parent, std::string_view name);
/// All the text directly within an element, which CDATA or a comment may break into pieces.
std::string element_text(pugi::xml_node element);
/// The attribute of this name, under any prefix.
pugi::xml_attribute attribute_of(pugi::xml_node node, std::string_view name);
/// The node after this one, depth first, within `root`. It does not recurse, so any depth is safe.
pugi::xml_node next_within(pugi::xml_node root, pugi::xml_node node, bool into_children);

} // namespace muster

#include "tools/muster/words.hpp"

#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>

namespace muster::cli {

app::Invocation sorted_words(const app::Command& command, const Names& words) {
    namespace po = boost::program_options;
    po::options_description description;
    for (const std::string& name : command.options) {
        const app::Option& option = app::option_named(name);
        // Every value is taken as text: the library would read -5 into an unsigned number.
        po::typed_value<Names>* value = po::value<Names>();
        if (option.is_flag()) value->zero_tokens();
        if (option.takes == app::Option::Takes::several) value->multitoken();
        description.add_options()(name == "help" ? "help,h" : name.c_str(), value);
    }
    constexpr int style =
        po::command_line_style::default_style & ~po::command_line_style::allow_guessing;
    app::Invocation call{command.name};
    try {
        for (const po::option& found :
             po::command_line_parser(words).options(description).style(style).run().options) {
            if (found.string_key.empty()) {
                call.operands.push_back(found.value.at(0));
                continue;
            }
            call.options.push_back(
                {found.string_key, transformed(found.value, [](const std::string& word) {
                     return Node::of_text(word);
                 })});
        }
    } catch (const po::unknown_option& error) {
        throw InputError(command.unknown_flag(error.get_option_name()));
    } catch (const po::error& error) {
        throw InputError(clean(error.what()));
    }
    return call;
}

} // namespace muster::cli

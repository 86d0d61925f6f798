#include "reports/results/listing.hpp"
#include "tests/support/process.hpp"
#include "tests/support/program.hpp"
#include "tests/support/studies.hpp"
#include "tests/support/workbooks.hpp"
#include "tools/app/commands.hpp"

#include <doctest/doctest.h>
#include <fcntl.h>
#include <nlohmann/json.hpp>
#include <sys/inotify.h>
#include <sys/xattr.h>
#include <unistd.h>
#include <zip.h>

#include <csignal>

// Which files a command may replace.
namespace muster::test {
namespace {

namespace fs = std::filesystem;

/// It never ends, so a refusal must come before its battles.
Names endless_duel(const Names& flags) { return duel(Names{"--battles", "10000000000"} + flags); }

void check_refused(const Names& words, const std::string& file) {
    INFO(joined(words, " "));
    const std::string before = bytes_of(file);
    const std::string message = refusal_of(words);
    check_holds(message, "would replace '" + file + "'");
    check_holds(message, "--force");
    CHECK(bytes_of(file) == before);
}

/// The command must replace the file that its last word names, and keep a copy of it.
void check_kept(const Names& words, const std::string& copy) {
    INFO(joined(words, " "));
    const std::string before = bytes_of(words.back());
    const Run ran = run(words);
    REQUIRE_MESSAGE(ran.code == 0, ran.err);
    check_holds(ran.err, "kept the file that was there as " + copy);
    CHECK(bytes_of(copy) == before);
    CHECK(fs::status(copy).permissions() == fs::status(words.back()).permissions());
    CHECK(bytes_of(words.back()) != before);
}

/// Whether files in the working directory can have extended attributes.
bool has_attributes() { return setxattr(".", "user.test", "1", 1, 0) == 0; }

std::string released(const std::string& name) {
    return bytes_of(source_path("tests/fixtures/release-1.1.0/" + name));
}

TEST_CASE("every command that writes a file takes --force") {
    for (const app::Command& command : app::commands())
        CHECK_MESSAGE(is_among("force", command.options) == (command.name != "serve"),
                      command.name);
}

TEST_CASE("no file of a project is replaced without --force, though the command does not read it") {
    const Scratch scratch;
    scratch.copy_examples();
    output_of({"init", ".", "--force"});
    scratch.write("list.txt", "8 Orc Line\n2 Orc Rifles\n");
    scratch.write("slip.txt", "eight Orc Lime\ntwo rifles\n");
    scratch.write("broken.toml", "format = 1\n[races");
    scratch.write("notes.txt", "Saturday\nA valid list needs a leader.\n");
    scratch.write("army.txt",
                  "Grubb Company\n  - Muster Sergeant: orc-line+veteran\n  - 7 orc-line\n");
    scratch.write("titled.txt", "The specials of Grubb\n\n7 orc-line\n");
    scratch.write("quoting.txt",
                  "Orcs\n\nBasis\n  - Muster says 55%, roughly.\n  - Muster 2, Bob 1\n");
    scratch.write("pasted.toml", "notes = '''\n" + output_of(duel({"--battles", "2"})) + "'''\n");
    scratch.write("no-extension", "turns = 8");
    for (const char* name : {"game-libreoffice.xlsx", "game-openpyxl.xlsx"})
        fs::copy_file(source_path("tests/fixtures/workbooks/") + name, name);
    output_of({"init", "book", "--workbook"});
    fs::rename("book/catalogue.xlsx", "catalogue.xlsx");
    fs::remove_all("book");
    const Names names = scratch.names();
    for (const std::string& name : names) {
        check_refused(endless_duel({"--output", name}), name);
        check_refused({"export", "--output", name, "--format", "xlsx"}, name);
        if (name.ends_with(".toml"))
            check_refused({"balance", "--battles", "10000000000", "--write", name}, name);
    }
    check_refused({"export", "catalogue.toml", "--output", "catalogue.xlsx"}, "catalogue.xlsx");
    fs::create_symlink("list.txt", "link.txt");
    check_refused({"roster", "swedish", "--output", "link.txt"}, "link.txt");
    fs::remove("link.txt");

    output_of({"roster", "swedish", "--output", "list.txt", "--force"});
    CHECK(bytes_of("list.txt") == output_of({"roster", "swedish"}));
    CHECK(scratch.names() == names);
}

TEST_CASE("any result may be replaced by any other, whatever the file is called") {
    const Scratch scratch;
    std::vector<Names> commands{
        {"list"},
        {"check", "orc-redcoats"},
        {"check", "5 orc-line"},
        {"check", "valon"},
        {"check", "hedgerows"},
        {"check", "bold"},
        {"export"},
        {"export", "pike-and-shot"},
        {"replay", "orc-redcoats", "elf-cavalry", "--battles", "2"},
        {"odds", "melee", "--attacker", "orc-line", "--defender", "elf-line"},
        {"bench", "--battles", "2"}};
    for (const std::string& topic : report::list_topics()) commands.push_back({"list", topic});
    for (const Names& study : every_study()) commands.emplace_back(study.begin(), study.end() - 2);
    for (const Names& words : commands) {
        INFO(joined(words, " "));
        // A study that is stopped at once still gives its page.
        CHECK(run(words + Names{"--output", "out.txt"}, true).code != 2);
        REQUIRE(fs::exists("out.txt"));
        const std::string written = bytes_of("out.txt");
        for (const char* format : {"json", "csv", "html", "xlsx", "text"})
            output_of({"check", "bold", "--output", "out.txt", "--format", format});
        if (has_attributes()) CHECK(scratch.names() == Names{"out.txt"});
        for (const std::string& name : scratch.names()) fs::remove(name);

        // One that the shell or an earlier release saved has no stamp.
        check_kept({"check", "cautious", "--output", scratch.write("piped.txt", written)},
                   "piped.txt.bak");
        for (const std::string& name : scratch.names()) fs::remove(name);
    }
}

TEST_CASE("a result that a person has changed or written around is kept, as is each earlier copy") {
    for (const Names& command :
         {duel({"--battles", "2"}), duel({"--battles", "2", "--format", "csv"}),
          duel({"--battles", "2", "--format", "json"}),
          duel({"--battles", "2", "--format", "html"}), Names{"export"}}) {
        const Scratch scratch;
        const Names words = command + Names{"--output", "out.txt"};
        output_of(words);
        const std::string written = bytes_of("out.txt");
        CHECK(written == output_of(command));
        std::string renumbered = written;
        renumbered[written.find_last_of("12345678")] = '9';
        const Names edits{renumbered, written + "Ask Bob\n", "8 Orc Line\n" + written, renumbered};
        const Names copies{"out.txt.bak", "out.txt.bak2", "out.txt.bak3", "out.txt.bak4"};
        for (std::size_t at = 0; at < edits.size(); ++at) {
            if (at == 3) fs::remove("out.txt"); // some editors save a new file, with no attributes
            scratch.write("out.txt", edits[at]);
            check_kept(words, copies[at]);
        }
        CHECK(transformed(copies, [](const std::string& copy) { return bytes_of(copy); }) == edits);
        check_refused(words, scratch.write("out.txt", "8 Orc Line\n2 Orc Rifles\n"));
    }
}

TEST_CASE("an untouched workbook or answer is kept if it was made for another catalogue") {
    for (const Names& words :
         {Names{"export", "--output", "game.xlsx"},
          {"price", "--battles", "2", "--write", "priced.toml"},
          {"train", "--sets", "1", "--battles", "40", "--write", "trained.toml"}}) {
        const Scratch scratch;
        output_of({"init", "."});
        const Names own = Names{words[0], "--catalogue", "catalogue.toml"} +
                          Names(words.begin() + 1, words.end());
        output_of(own);
        scratch.write("catalogue.toml", replaced(bytes_of("catalogue.toml"), "My game", "Mud"));
        check_kept(own, words.back() + ".bak");
        check_kept(words, words.back() + ".bak2");
    }
}

TEST_CASE("an input that Muster wrote is replaced by its command until any byte of it changes") {
    const Scratch scratch;
    for (const Names& words :
         {Names{"price", "--battles", "2", "--write", "priced.toml"},
          {"tune", "--against", "6 elf-line", "--points", "200", "--battles", "20", "--write",
           "tuned.toml"},
          {"train", "--sets", "1", "--battles", "40", "--write", "trained.toml"},
          {"roster", "orc-redcoats", "--output", "roster.txt"},
          {"list", "bold", "--output", "copied.toml"}}) {
        const std::string& file = words.back();
        output_of(words);
        const std::string written = bytes_of(file);
        scratch.write(file, replaced(written, "\n", "\r\n"));
        output_of(words);
        CHECK(bytes_of(file) == written);
        for (std::size_t at = 0; at < written.size(); at += written.size() / 7) {
            std::string edited = written;
            edited[at] = edited[at] == '7' ? '8' : '7';
            check_refused(words, scratch.write(file, edited));
        }
        check_refused(words, scratch.write(file, written + "# Mine\n"));
        output_of(words + Names{"--force"});
        CHECK(scratch.names() == Names{file});
        fs::remove(file);
    }
}

TEST_CASE("an exported workbook is replaced until it is edited") {
    const Scratch scratch;
    const Names own{"export", "pike-and-shot", "--output", "game.xlsx"};
    output_of(own + Names{"--set", "troops.foot.points=99"});
    output_of(own);
    CHECK(scratch.names() == Names{"game.xlsx"});
    const std::string written = bytes_of("game.xlsx");

    // Excel packs its files as we do, but dates them. A zip program does the opposite.
    for (const bool as_excel : {true, false}) {
        scratch.write("game.xlsx", written);
        const char* part = as_excel ? "docProps/core.xml" : "xl/sharedStrings.xml";
        const std::string text =
            replaced(part_of("game.xlsx", part), as_excel ? "2000-" : "Foot", "2026-");
        zip_t* archive = zip_open("game.xlsx", 0, nullptr);
        const zip_int64_t at = zip_name_locate(archive, part, 0);
        zip_stat_t before{};
        zip_stat_index(archive, at, 0, &before);
        zip_file_replace(archive, at, zip_source_buffer(archive, text.data(), text.size(), 0), 0);
        if (as_excel) {
            zip_file_set_mtime(archive, at, before.mtime, 0);
            zip_file_set_external_attributes(archive, at, 0, ZIP_OPSYS_DOS, 0);
        }
        REQUIRE(zip_close(archive) == 0);
        check_refused(own, "game.xlsx");
    }
}

TEST_CASE("a roster without a checksum is refused if its lines have been changed") {
    const Scratch scratch;
    const std::string roster = released("flintloque/roster.txt");
    const Names words{"roster", "swedish", "--output", "roster.txt"};
    for (const std::string& edited :
         {replaced(roster, "7x", "8x"), replaced(roster, "7x", "1 Orc Scouts\n7x"),
          replaced(roster, "7x", "# Too many?\n7x"), "# Mine\n" + roster, roster + "1 Orc Line\n",
          roster + "\n# Mine\n"})
        check_refused(words, scratch.write("roster.txt", edited));
    scratch.write("roster.txt", roster + "\n" + released("baroque/roster.txt"));
    output_of(words);
}

TEST_CASE("a file that is replaced, but may hold something of value, is kept as a copy") {
    const Scratch scratch;
    const auto check_keeps = [&](const Names& words, const std::string& old,
                                 const std::string& copy) {
        scratch.write(words.back(), old);
        fs::permissions(words.back(), fs::perms::owner_read | fs::perms::owner_write);
        check_kept(words, copy);
    };
    const Names price{"price", "--battles", "2", "--write", "priced.toml"};
    check_keeps(price, replaced(released("flintloque/priced.toml"), "points = ", "points = 1"),
                "priced.toml.bak");
    check_keeps(price, output_of({"list", "valon"}), "priced.toml.bak2");
    check_keeps({"check", "bold", "--output", "index.html"}, "<h1>My club</h1>\n<p>2 tables\n",
                "index.html.bak");
    check_keeps({"check", "bold", "--output", "game.xlsx"}, released("flintloque/exported.xlsx"),
                "game.xlsx.bak");
}

TEST_CASE("--force replaces a file that the command reads only with a new list or commander") {
    const Scratch scratch;
    output_of({"init", "."});
    const Names tune{"tune",      "--from", "red.toml", "--against", "blue.csv",
                     "--battles", "20",     "--force",  "--write"};
    const Names price{"price", "--catalogue", "catalogue.toml", "--battles", "2", "--force"};
    for (const Names& words :
         {tune + Names{"catalogue.toml"}, price + Names{"--write", "catalogue.toml"},
          price + Names{"--output", "troops.csv"}, price + Names{"--checkpoint", "troops.csv"}})
        check_holds(refusal_of(words), "which this command also uses");
    output_of(tune + Names{"red.toml"});
    check_holds(json_of({"check", "red.toml"})["files"][0]["source"], "Muster");
}

TEST_CASE("a file that a person saves during the run stays, and the result is saved beside it") {
    for (const Names& force : {Names{}, Names{"--force"}}) {
        const Scratch scratch;
        const Process process{
            "",
            for_shell(endless_duel(Names{"--output", "red.txt", "--checkpoint", "saved"} + force))};
        process.run_until([] { return fs::exists("saved"); });
        scratch.write("red.txt", "8 Orc Line\n");
        process.signal(SIGINT);
        CHECK(process.exit_code() == 1);
        check_holds(bytes_of("err.txt"), "'red.new.txt'");
        CHECK(bytes_of("red.txt") == "8 Orc Line\n");
        check_holds(bytes_of("red.new.txt"), "incomplete");
    }
}

TEST_CASE("a new file has no name until it is whole, so a killed run leaves no part of it") {
    const Scratch scratch;
    const int unnamed = open(".", O_TMPFILE | O_WRONLY | O_CLOEXEC, 0600);
    if (unnamed < 0) return; // this file system cannot do it
    close(unnamed);
    const int watcher = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    REQUIRE(inotify_add_watch(watcher, ".", IN_CREATE | IN_MOVED_TO) >= 0);
    output_of({"export", "--output", "valon.xlsx"});
    std::string events(4096, '\0');
    const ssize_t size = read(watcher, events.data(), events.size());
    close(watcher);
    check_holds(events, "valon.xlsx");
    CHECK(size == 2 * sizeof(inotify_event)); // one event, and its name padded to the same size
}

} // namespace
} // namespace muster::test

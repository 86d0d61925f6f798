# A script that writes source_digest.cpp, from VERSION and the code and data under ROOT that decide
# a battle or its tally. Statistics, studies, comments and layout do not count.
set(patterns core/*.?pp scenarios/*.?pp scenarios/*.toml sim/systems/*.?pp sim/battles/*.?pp
             sim/training/*.?pp)
list(TRANSFORM patterns PREPEND ${ROOT}/)
file(GLOB_RECURSE files ${patterns})

# A comment starts at the first mark of its line that is not within a string.
set(quoted [["([^"\]|\\.)*"]])
string(REPLACE "[^" "[^\n" quoted "${quoted}")
set(digests "")
foreach(file IN LISTS files)
  file(READ ${file} text)
  if(file MATCHES "toml$")
    string(REGEX REPLACE "(\n([^\n\"'#]|${quoted})*)#[^\n]*" "\\1" text "\n${text}")
  else()
    string(REGEX REPLACE "(\n([^\n\"/]|/[^\n\"/]|${quoted})*)//[^\n]*" "\\1" text "\n${text}")
    string(REGEX REPLACE "/\\*[^*\"]*\\*/" "" text "${text}")
  endif()
  string(REGEX REPLACE "[ \n]+" " " text "${text}")
  string(SHA256 digest "${text}")
  string(APPEND digests ${digest})
endforeach()
string(SHA256 digest "${digests}")
file(WRITE source_digest.cpp "#include <string_view>
namespace muster { std::string_view source_digest() { return \"${VERSION} ${digest}\"; } }
")

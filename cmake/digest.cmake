# A script that writes source_digest.cpp, from VERSION and the contents of FILES.
set(digests "")
foreach(file IN LISTS FILES)
  file(SHA256 ${file} digest)
  string(APPEND digests ${digest})
endforeach()
string(SHA256 digest "${digests}")
file(WRITE source_digest.cpp "#include \"sim/checkpoint/identity.hpp\"
std::string_view muster::source_digest() { return \"${VERSION} ${digest}\"; }
")

# muster_embed(target output header function type root file...) builds text files into a target.
# It defines `std::span<const type> function()`. Each entry holds the parts of a file's path below
# `root`, then its text.
function(muster_embed target output header function type root)
  set(entries "")
  foreach(file IN LISTS ARGN)
    file(READ ${file} text)
    file(RELATIVE_PATH path ${root} ${file})
    string(REPLACE "/" "\", \"" parts ${path})
    string(APPEND entries "{\"${parts}\", R\"embedded(${text})embedded\"},\n")
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  file(CONFIGURE OUTPUT ${output} @ONLY CONTENT [[
#include "@header@"
namespace muster {
std::span<const @type@> @function@() {
static constexpr @type@ files[] = {
@entries@};
return files;
}
}
]])
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${output})
endfunction()

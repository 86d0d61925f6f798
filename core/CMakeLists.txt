muster_library(muster_core HOT .)

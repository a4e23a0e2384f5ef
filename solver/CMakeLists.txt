# Highway has each kernel include itself, with other settings for each instruction set.
nimprove_layer(solver FOLDERS . grid planes sieve tables LIBRARIES hwy::hwy
  APART grid/kernel.cpp planes/kernel.cpp planes/lanes.cpp planes/triple.cpp sieve/kernel.cpp tables/split_kernel.cpp)

nimprove_library(solver solver hwy::hwy)

# Highway has each kernel include itself, with other settings for each instruction set.
nimprove_layer(solver SEPARATELY LIBRARIES hwy::hwy
  SOURCES game.cpp intervals.cpp limits.cpp machine.cpp misere_sum.cpp plain.cpp public.cpp remoteness.cpp
          sieve.cpp solve.cpp workers.cpp planes/kernel.cpp planes/search_period.cpp planes/short_period.cpp
          planes/stream.cpp sieve/block_sieve.cpp sieve/butterflies.cpp sieve/convolution.cpp sieve/kernel.cpp
          sieve/layers.cpp sieve/plan.cpp sieve/plane.cpp sieve/transform.cpp tables/all_but.cpp
          tables/heap_dependent.cpp tables/option_tally.cpp tables/rarity.cpp tables/split_kernel.cpp
          tables/split_planes.cpp tables/splitting.cpp tables/value_table.cpp)

nimprove_library(solver solver hwy::hwy)

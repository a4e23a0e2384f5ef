#define BOOST_TEST_MODULE nimprove
#include <boost/test/unit_test.hpp>

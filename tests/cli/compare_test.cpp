#include "tests/support/check.hpp"

namespace nimprove::test {
namespace {

void check_comparisons(const std::string& arguments, Cases cases) {
  for (const auto& [terms, expected] : cases) {
    const Scratch scratch;
    const Ending ending = shell("$0 seq " + arguments + " --compare " + scratch.write("b.txt", terms));
    check_has(ending.out + ending.err, expected);
    BOOST_CHECK_EQUAL(ending.code, has(ending.err, "error") ? 2 : has(expected, " agree") ? 0 : 1);
  }
}

}  // namespace

BOOST_AUTO_TEST_SUITE(cli_compare)

BOOST_AUTO_TEST_CASE(files_as_people_have_them) {
  check_comparisons(
      "2,5,7", {{"\xEF\xBB\xBF# A comment\r\n\r\n0 0\r\n1 0\r\n2\t1 # here\r\n\r\n", "3 terms agree (heaps 0 to 2)"},
                {"5 2\n6 1\n7 3", "3 terms agree (heaps 5 to 7)"},
                {"22000000000000000000007 3", "1 term agrees"},
                {"heap,nim\n1,0\n2,1\n,\n", "2 terms agree (heaps 1 to 2)"},
                {"HEAP,NIM,\n1,0.0,\n2,1.0,\n", "2 terms agree (heaps 1 to 2)"},
                {"0,0,\n1,0,\n2,1,\n", "3 terms agree (heaps 0 to 2)"},
                {"```text\n0 0\n1 0\n```\n", "2 terms agree"},
                {"0, 0, 1, 1, 0,\n2, 1, 3, ...", "8 terms agree"},
                {"0, 0,\n1, 1", "4 terms agree"},
                {"[0, 0]", "2 terms agree"},
                {"0\n0\n1", "3 terms agree"},
                {"0 0 1 1 0.", "5 terms agree"},
                {"\"0011021322\"", "10 terms agree"}});
  check_comparisons("2,5,7 --of outcome", {{"PPNNP", "5 terms agree"}, {"P, P, P", "the outcome is N (1)"}});
  check_comparisons("squares --of remoteness --from 4", {{"1, 2, 3, 4, 5, 1", "6 terms agree (heaps 4 to 9)"}});
}

BOOST_AUTO_TEST_CASE(the_first_difference_is_named) {
  check_comparisons(
      "2,5,7", {{"5 2\n6 1\n7 2\n8 9", "b.txt:3:3: first difference at heap 7: the file has 2, but the nim-value is 3"},
                {"0, 0, -1", "at heap 2"}});
  check_comparisons(
      "2,5,7 --format json",
      {{"0 0\n1 5", R"({"format": 1, "agreeing": 1, "difference": {"index": 1, "file": 5, "computed": 0}})"}});
  check_comparisons("2,5,7 --from 1 --to 2",
                    {{"0 9\n1 0\n2 1\n3 9", "2 terms agree"}, {"7 3\n8 2", "no term lies between"}});
}

BOOST_AUTO_TEST_CASE(cold_heaps_align_by_order) {
  check_comparisons("squares --of cold", {{"1 0\n2 2\n3 5", "3 terms agree (indices 1 to 3)"},
                                          {"50 0\n51 2", "2 terms agree"},
                                          {"10 34\n11 39", "2 terms agree"},
                                          {"0, 2, 7", "at index 2: the file has 7, but the next cold heap is 5"},
                                          {"0, 2, 4", "the next cold heap is 5"},
                                          {"0, 2, 1000000000000000000000", "the next cold heap is 5"},
                                          {"2, 5, 7", "at index 0"}});
  check_comparisons("squares --of cold --from 3 --to 11",
                    {{"0, 2, 5, 7, 10, 99", "3 terms agree"}, {"5, 7, 10, 11", "the next cold heap is 12"}});
}

BOOST_AUTO_TEST_CASE(a_damaged_file_is_no_match) {
  check_comparisons("2,5,7", {{"# nothing\n", "has no terms"},
                              {"0 0\n1 0\n3 1", "3:1: error: expected the index 2"},
                              {"0 0\n1\n2 1", "2:1: error: expected an index and a term"},
                              {"0, 0, l", "1:7: error: expected a whole number"},
                              {"0, 0,, 1", "a term is missing"},
                              {"0\n#REF!\n1", "2:1: error: expected a whole number, found the spreadsheet error"},
                              {"heap,nim\n0,\n1,0", "2:1: error: expected an index and a term"},
                              {"0 0\n1 0.5", "found '0.5'"}});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace nimprove::test

#include "tests/support/check.hpp"

namespace nimprove::test {
namespace {

void check_comparisons(const std::string& arguments, Cases cases) {
  for (const auto& [terms, expected] : cases) {
    const Scratch scratch;
    const Ending ending = shell("$0 seq " + arguments + " --compare " + scratch.write("b.txt", terms));
    check_has(ending.out + ending.err, expected);
    BOOST_CHECK_EQUAL(ending.code, has(ending.err, "error") ? 2
                                   : has(expected, " agree") || has(expected, "agree for") || has(expected, "null")
                                       ? 0
                                       : 1);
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
                {"0011 0213.", "8 terms agree"},
                {"In[1]:= g\nOut[1]= {0, 0, 1}", "3 terms agree"},
                {"Report 2024\n\"\"\nnim\n0\n0", "2 terms agree"},
                {"0 0 1 1 0.", "5 terms agree"},
                {"\"0011021322\"", "10 terms agree"}});
  check_comparisons("2,5,7 --of outcome", {{"PPNNP", "5 terms agree"}, {"P, P, P", "the outcome is N (1)"}});
  check_comparisons("squares --of remoteness --from 4", {{"1, 2, 3, 4, 5, 1", "6 terms agree (heaps 4 to 9)"}});
}

BOOST_AUTO_TEST_CASE(columns_are_read_by_their_titles) {
  const std::string three = "heap,nim,outcome\n0,0,P\n1,1,N\n2,0,P\n3,1,N\n4,2,N\n";
  check_comparisons("squares",
                    {{three, "5 terms agree (heaps 0 to 4)"},
                     {",n,g\n0,3,1\n1,4,2\n", "2 terms agree (heaps 3 to 4)"},
                     {"\"\",\"n\",\"g\"\n\"1\",0,0\n\"2\",1,1\n", "2 terms agree (heaps 0 to 1)"},
                     {"\"\",\"x\"\n\"1\",0\n\"2\",1\n\"3\",0\n\"4\",1\n\"5\",2\n", "5 terms agree (heaps 0 to 4)"},
                     {"   n  g\n0  3  1\n1  4  2\n", "2 terms agree (heaps 3 to 4)"},
                     {"Nim-value;Heap size\n1;3\n2;4\n", "2 terms agree (heaps 3 to 4)"},
                     {"| n | g(n) |\n|---|---|\n| 3 | 1 |\n| 4 | 2 |\n", "2 terms agree (heaps 3 to 4)"},
                     {"$n$ & 3 & 4 & 5 \\\\\n$g(n)$ & 1 & 2 & 0 \\\\\n", "3 terms agree (heaps 3 to 5)"},
                     {"0 1 2 3 4\n0 1 0 1 2\n", "5 terms agree (heaps 0 to 4)"},
                     {"Nim values, normal play\n0 0\n1 1\n2 0\n", "3 terms agree (heaps 0 to 2)"},
                     {"stones,nim,outcome\n3,1,N\n4,2,N\n", "2 terms agree (heaps 3 to 4)"},
                     {"stones,nim,outcome\n3,0,P\n4,1,N\n", "first difference at heap 3"},
                     {",0\n0,0\n1,1\n2,0\n", "3 terms agree (heaps 0 to 2)"},
                     {"  nim\n1   0\n2   1\n3   0\n", "3 terms agree (heaps 0 to 2)"},
                     {"Nim values\n3 1\n4 2\n", "2 terms agree (heaps 3 to 4)"},
                     {"3,1,N\n4,2,N\n", "2 terms agree (heaps 3 to 4)"},
                     {"heap,nim,outcome\n0,0,P\n1,7,N\n", "3:3: first difference at heap 1"}});
  check_comparisons("squares --of outcome", {{three, "5 terms agree"}, {"3,1,N\n4,2,N\n", "2 terms agree"}});
}

BOOST_AUTO_TEST_CASE(lists_as_other_programs_print_them) {
  check_comparisons("squares",
                    {{"[(0, 0), (1, 1), (2, 0), (3, 1), (4, 2), (5, 0)]", "6 terms agree"},
                     {"Out[3]= {{3, 1}, {4, 2},\n  {5, 0}}", "3 terms agree (heaps 3 to 5)"},
                     {"(3, 1), (4, 2)", "2 terms agree (heaps 3 to 4)"},
                     {"{3: 1, 4: 2}", "2 terms agree (heaps 3 to 4)"},
                     {"%2 = [3, 1; 4, 2]", "2 terms agree (heaps 3 to 4)"},
                     {"%S A014586 0,1,0,1,2,\n%T A014586 0,1,0", "8 terms agree"},
                     {"%I A014586 #9\n%S A014586 1,0,\n%T A014586 1,2\n%N A014586 Take 1 square.\n%O A014586 1,4\n",
                      "4 terms agree (heaps 1 to 4)"},
                     {"[(0, np.int64(0)), (1, np.int64(1))]", "2 terms agree (heaps 0 to 1)"},
                     {"{\"3\": 1, \"4\": 2}", "2 terms agree (heaps 3 to 4)"},
                     {"{\n \"note\": \"values [7]\",\n \"values\": [\n0,\n1\n]\n}", "2 terms agree"},
                     {"[[1]]\n[1] 0\n\n[[2]]\n[1] 1\n", "2 terms agree"},
                     {"3.000e+00 1.000e+00\n4.000e+00 2.000e+00\n", "2 terms agree (heaps 3 to 4)"},
                     {"```json\n{\"format\": 1, \"values\": [0, 1, 0]}\n```", "3 terms agree"},
                     {"A014586 ,0,1,0,1,2,", "5 terms agree"},
                     {"%1 = [0,1,0,1,2]", "5 terms agree"},
                     {"[1] 0 1\n[3] 0 1\n[5] 2", "5 terms agree"},
                     {"g <- c(0L, 1L, 0L)", "3 terms agree"},
                     {"Out[1]= {0, 1, 0, \\\n1, 2}", "5 terms agree"},
                     {"array([0, 1, 0,\n       1, 2], dtype=uint32)", "5 terms agree"},
                     {"0 1 0 1\n2 0 1 0\n1 2 0 1", "12 terms agree"}});
  check_comparisons("squares --of outcome",
                    {{"['P', 'N', 'P']", "3 terms agree"}, {" [1] \"P\" \"N\"", "2 terms agree"}});
  check_comparisons("1,2", {{"0 1 2 0\n1 2 0 1\n2 0 1 2", "12 terms agree"}});
}

BOOST_AUTO_TEST_CASE(all_that_seq_writes_is_read) {
  for (const std::string of : {"nim", "outcome", "cold", "remoteness"}) {
    for (const char* format : {"text", "csv", "json", "bfile"}) {
      for (const char* window : {"--to 0", "--to 1", "--to 2", "--to 90", "--from 4 --to 5", "--from 20 --to 60"}) {
        const std::string seq = "$0 seq 1,4,9 --of " + of + " " + window;
        const Ending ending = shell(seq + " --format " + format + " | " + seq + " --compare -");
        BOOST_CHECK_MESSAGE(ending.code == 0, seq << " " << format << ": " << ending.out << ending.err);
      }
    }
  }
  check_has(shell("$0 seq 2,5 --from 10^30 --to 10^30+20 --of cold --format json | $0 seq 2,5 --from 10^30 --of cold "
                  "--compare -")
                .out,
            "terms agree");
}

BOOST_AUTO_TEST_CASE(an_ambiguous_table_says_why) {
  check_comparisons("squares", {{"n,a,b\n0,0,5\n1,1,5\n", "error: it is unclear which column to read: 'a' or 'b'"},
                                {"0 0 0\n1 1 1\n2 0 2\n3 1 3\n", "error: this looks like a table of 3 columns"},
                                {"heap,outcome\n3,N\n4,N\n", "add --of outcome"},
                                {"P N P N N", "error: these terms are outcomes"},
                                {"index,heap\n0,0\n1,2\n", "add --of cold"},
                                {"heap,nim,outcome\n0,0,P\n1,1\n", "3:1: error: expected 3 columns"},
                                {"[0, 1, 0, ..., 3, 4]", "1:11: error: terms are left out here"}});
}

BOOST_AUTO_TEST_CASE(a_file_of_moves_is_read_by_its_columns_too) {
  const auto values = [](const std::string& moves) {
    const Scratch scratch;
    const Ending ending = nimprove({"seq", "@" + scratch.write("m.txt", moves), "--to", "60"});
    return ending.code == 0 ? ending.out : "error: " + ending.err;
  };
  const std::string squares = nimprove({"seq", "1,4,9,16,25", "--to", "60"}).out;
  for (const char* file :
       {"# A000290\n1 1\n2 4\n3 9\n4 16\n5 25\n", "n,move\n1,1\n2,4\n3,9\n4,16\n5,25", "move\n1\n4\n9\n16\n25",
        ",s\n0,1\n1,4\n2,9\n3,16\n4,25", "[(1, 1), (2, 4), (3, 9), (4, 16), (5, 25)]", "[1]  1  4  9\n[4] 16 25",
        "%1 = [1,4,9,16,25]", "%S A000290 1,4,9,16,25", "c(1, 4, 9, 16, 25)", "1 4\n9 16\n25", "{1, 4} |\n{9, 16, 25}",
        "squares & 1..25", "name,move\nfirst one,1\n#2,4\n\"c, d\",9\n,16\ne,25",
        "move,name\n25,a\n16,b\n9,c\n4,d\n1,e", "{\"values\": [1, 4, 9, 16, 25]}", "1.0\n4.0\n9.0\n16.0\n25.0",
        "[  1   4   9  16  25 100]", "1,4,9,16,25,100", "Square moves\n1, 4, 9, 16, 25"})
    BOOST_CHECK_MESSAGE(values(file) == squares, file << "\n" << values(file));
  check_cases(values, {{"0 0\n1 1\n2 4", "error: m.txt:1:3: error: a move must be at least 1"},
                       {"1 1 2\n2 4 3\n3 9 5", "error: unclear which to read"},
                       {"1 1\n3 9\n4 16\n7 49", "error: unclear which to read"},
                       {"take,cost\n2,1\n5,1\n7,3", "error: unclear which column"},
                       {"Moves, in order\n2,5", "error: unclear which column"},
                       {"2, 5\n3, 7", "error: unclear which to read"},
                       {"move\n2\n5\n\"1,200\"\n",
                        "error: m.txt:4:2: error: it is unclear whether '1,200' has a thousands separator"},
                       {"move\n2\n5\n1.000\n", "error: m.txt:4:1: error: it is unclear whether '1.000'"},
                       {"move\n2\n5\n1,200\n", "error: whether '1,200'"},
                       {"move\n1,200\n", "error: whether '1,200'"},
                       {"2\n5\n1 200\n", "error: whether '1 200'"},
                       {"2\n5\n1.000\n", "error: whether '1.000'"},
                       {"2, 5, 1,200", "error: whether '1,200'"},
                       {"2,5,1,024", "error: whether '1,024'"},
                       {"2;5;1'200", "error: m.txt:1"},
                       {"name;move\na;2\nb;1,200", "error: whether '1,200'"},
                       {"name,move\na,2\nb,1,200", "error: m.txt:3:1: error: expected 2 columns"},
                       {"1\n2 4\n3 9", "error: m.txt:1:1: error: expected an index and a term"},
                       {"name,move\na,2\nb,5\nTotal,7", "error: m.txt:4:1: error: this row looks like a sum"},
                       {"cost,move\n1,2,3\n4,5", "error: m.txt:2:1: error: expected 2 columns"},
                       {"sqares |\n{2, 5}", "error: unknown name"},
                       {"heap,nim\n1,1\n2,2", "error: none titled 'move'"},
                       {"c(2:5)", "error: m.txt:1"},
                       {"[2:5]", "error: m.txt:1"},
                       {"Range[2, 7]", "error: m.txt:1"},
                       {"seq(2, 8, 2)", "error: m.txt:1"},
                       {"1, 4, 9, ...", "error: the moves that follow are not given"}});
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

BOOST_AUTO_TEST_CASE(hot_heaps_are_the_others) {
  BOOST_CHECK_EQUAL(shell("$0 seq 2,5,7 --of hot --to 12").out, "2 3 5 6 7 8 9 11 12\n");
  BOOST_CHECK_EQUAL(shell("$0 seq 2,5,7 --of hot --to 12 --summary").out, "count 9\n");
  BOOST_CHECK_EQUAL(shell("$0 seq 2,5,7 --of hot --from 4 --to 6 --format bfile").out, "2 5\n3 6\n");
  BOOST_CHECK_EQUAL(shell("$0 seq 1 --of hot --from 10^20 --to 10^20+2").out, "100000000000000000001\n");
  BOOST_CHECK_EQUAL(shell("$0 seq squares --of cold --to 5 --format bfile --offset 1").out, "1 0\n2 2\n3 5\n");
  check_has(shell("$0 seq squares --to 5 --offset 1").err, "the index of a value is its heap");
  check_comparisons("2,5,7 --of hot", {{"1 2\n2 3\n3 5\n", "3 terms agree"},
                                       {"heap,index,note\n2,0,a\n3,1,b\n", "2 terms agree"},
                                       {"2, 3, 4", "the next hot heap is 5"}});
}

BOOST_AUTO_TEST_CASE(a_damaged_file_is_no_match) {
  check_comparisons("2,5,7", {{"# nothing\n", "has no terms"},
                              {"0 0\n1 0\n3 1", "3:1: error: expected the index 2"},
                              {"0 0\n1\n2 1", "2:1: error: expected an index and a term"},
                              {"0, 0, l", "1:7: error: expected a whole number"},
                              {"0, 0,, 1", "a term is missing"},
                              {"0\n#REF!\n1", "2:1: error: expected a whole number, found the spreadsheet error"},
                              {"heap,nim\n0,\n1,0", "2:3: error: a term is missing"},
                              {"0 0\n1 0.5", "found '0.5'"}});
}

BOOST_AUTO_TEST_CASE(other_columns_may_hold_any_text) {
  check_comparisons("2,5,7",
                    {{"heap,nim,note\n0,0,\n1,0,\n2,1,x\n", "3 terms agree"},
                     {"heap,nim,note\n0,0,\"a b\"\n1,0,c\n", "2 terms agree"},
                     {"heap,note,nim\n0,\"a, \"\"b\"\"\n# c\",0\n1,no. #2 (...),0 # checked, twice\n", "2 terms agree"},
                     {"note,nim\n\"a\nb\",0\nc,0\n...,7", "first difference at heap 2"},
                     {"note,nim\na,0\nb,0\nc,1\n", "3 terms agree (heaps 0 to 2)"},
                     {"Table 1, from 2024\n\nheap;nim\n# \"x\n0;0\n#1;7\n1;0\n", "2 terms agree"},
                     {"note,heap,nim\n#1,0,0\na,1,0\n#3,2,7\n", "4:6: first difference at heap 2"},
                     {"heap,nim,note\n0,0,\"a\n1,7,b\n", "2:5: error: a quote is out of place"}});
}

BOOST_AUTO_TEST_CASE(nothing_but_the_values_can_agree) {
  for (const char* heaps : {"heap\n0\n1\n2\n", "Heap size\n0\n1\n2", "n\n0, 1, 2", "x\n0\n1", ",heap\n0,0\n1,1",
                            "| n |\n|-|\n| 0 |\n| 1 |", "heap,0,1,2", "index,heap\n0,0\n1,1"})
    check_comparisons("1,2", {{heaps, "error: this table has only an index"}});
  check_comparisons("1", {{"heap,outcome\n0,0\n1,1", "error: this table has a column 'outcome'"},
                          {"remoteness\n0\n1", "error: this table has a column 'remoteness'"},
                          {"PNPN", "error: these terms are outcomes"},
                          {",nim\n5,0\n6,1", "first difference at heap 5"},
                          {"NA\n0\n1", "1:1: error: expected a whole number"}});
  check_comparisons("2,5,7", {{R"({"format": 1, "values": [0, 0, 1, 1)", "error: this is not valid JSON"},
                              {R"({"format": 1, "values": [0, 0, 1, 1])", "error: this is not valid JSON"},
                              {R"({"values": [0, 0]} {"values": [7]})", "error: this is not valid JSON"},
                              {R"({"values": [0, 0], "values": [7]})", "error: this JSON does not have exactly one"},
                              {R"({"other": {"values": [0, 0]}})", "error: this JSON does not have exactly one"},
                              {R"({"values": [0, null, 0]})", "1:16: error: expected a whole number"},
                              {"[0, 0, 1, 1", "1:1: error: this bracket is never closed"},
                              {"c(0, 0, 1", "error: this bracket is not closed"},
                              {"0, 0, 1]", "error: this bracket closes nothing"},
                              {"[(0, 0), (1, 1), (0, 2)]", "error: expected the index 2"},
                              {"[[0, 0, 1], [1, 0, 2]]", "error: expected an index and a term"},
                              {"[1] 0 0\n[9] 1 1", "2:1: error: this label does not count"},
                              {"%S A000001 0,0,\n%U A000001 1,1", "error: the lines %S, %T and %U"},
                              {",0,0,1", "error: a term is missing"}});
}

BOOST_AUTO_TEST_CASE(a_period_in_brackets_stands_for_all_heaps) {
  const std::string always = "agree for all heaps from 0 on";
  check_comparisons("1,2", {{"0(120)", always},
                            {"(012)", always},
                            {"01(201201)...", always},
                            {"0, (1, 2, 0)", always},
                            {"0 (1 2 0)", always},
                            {"(012012013)", "first difference at heap 8"},
                            {"012(0)", "first difference at heap 4"},
                            {"0(120)1", "error: nothing can follow the period"},
                            {"012[012]", "error: terms stand both inside"},
                            {"012()", "error: the period is empty"}});
  check_comparisons(".77", {{"012(4)", "first difference at heap 3"}});
  check_comparisons("2,4,7", {{"00112203(102)", always}});
  check_comparisons("1,2 --of outcome --to 10^30", {{"(PNN)", always}});
  check_comparisons("1,2 --from 4 --to 9", {{"(120)", "6 terms agree (heaps 4 to 9)"}});
  check_comparisons("1,2 --format json", {{"(012)", R"("agreeing": 3, "difference": null, "all_heaps": true})"}});
  // The values alternate until the long move comes into play.
  check_comparisons("1,100000", {{"(01)", "first difference at heap 100000"}});
  check_comparisons("1,2 --of cold", {{"0(3)", "error: only values can have a period"}});
  const Ending open = shell("echo '(01)' | $0 seq '{1} | {10^6 n^2 for n >= 1}' --compare -");
  BOOST_CHECK_EQUAL(open.code, 3);
  check_has(open.err, "the period is not certain");
}

BOOST_AUTO_TEST_CASE(letters_are_values_above_nine) {
  check_comparisons("4.726", {{"0124612741824187B1248", "21 terms agree"}});
  check_comparisons("nim", {{"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ", "36 terms agree"},
                            {"10 A\n11 C", "first difference at heap 11"}});
  check_comparisons("nim --from 9", {{"9AB", "3 terms agree (heaps 9 to 11)"}});
}

BOOST_AUTO_TEST_CASE(a_file_that_starts_one_term_late_gets_a_hint) {
  check_comparisons("fibonacci --of cold",
                    {{"4, 10, 14, 20, 24, 30, 36, 40", "with --from 1, there is no difference"}});
  check_comparisons("fibonacci --of cold --from 1", {{"4, 10, 14, 20, 24, 30, 36, 40", "8 terms agree"}});
  check_comparisons("2,5,7", {{"0, 1, 1, 0, 2", "with --from 1, there is no difference"}});
}

BOOST_AUTO_TEST_CASE(a_file_of_moves_may_have_names) {
  const Scratch scratch;
  BOOST_CHECK_EQUAL(nimprove({"period", "@" + scratch.write("m.csv", "name,move\nfirst one,2\nb,5\n")}).out,
                    "preperiod 0\nperiod 7\n");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace nimprove::test

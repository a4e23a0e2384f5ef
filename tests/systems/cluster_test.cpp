// The program and its scripts on a machine that grants them a part of its cores, or has no file locks.
#include "tests/support/check.hpp"

namespace nimprove::test {
namespace {

constexpr const char* sweep_file = "params a\nrange a = 1..40\ngame {a, 2a + 1}\nclaim pure: preperiod = 0";

std::string script(const std::string& name) { return (project_root() / "scripts" / name).string(); }

boost::test_tools::assertion_result may_mount(boost::unit_test::test_unit_id) {
  return shell("unshare -rm mount -t tmpfs none /sys/fs/cgroup").code == 0;
}

BOOST_AUTO_TEST_SUITE(systems_cluster)

BOOST_AUTO_TEST_CASE(the_default_jobs_follow_the_affinity_mask) {
  const std::string one_core = "taskset -c $(taskset -cp $$ | grep -o '[0-9]*$') ";
  check_has(shell(one_core + "$0 --resources").out, "jobs 1\n");
  BOOST_CHECK_EQUAL(shell(one_core + (project_root() / "dev").string() + " cores").out, "1\n");
}

BOOST_AUTO_TEST_CASE(and_the_quota_of_a_control_group, *boost::unit_test::precondition(may_mount)) {
  // In a private namespace, the files of both versions of the hierarchy are replaced by a quota of half a core.
  const std::string with_quota =
      "unshare -rm sh -c 'mount -t tmpfs none /sys/fs/cgroup && cd /sys/fs/cgroup && mkdir cpu && echo 50000 100000 "
      ">cpu.max && "
      "echo 50000 >cpu/cpu.cfs_quota_us && echo 100000 >cpu/cpu.cfs_period_us && exec \"$@\"' - ";
  check_has(shell(with_quota + "$0 --resources").out, "jobs 1\n");
  BOOST_CHECK_EQUAL(shell(with_quota + (project_root() / "dev").string() + " cores").out, "1\n");
}

BOOST_AUTO_TEST_CASE(the_scripts_take_jobs_and_share_the_memory) {
  const Scratch scratch;
  scratch.write("t.thm", sweep_file);
  scratch.write(
      "spy",
      "#!/bin/sh\n[ $1 = --resources ] && exec printf 'jobs 8\\nmemory 900000000\\n'\necho \"$@\" >>calls\nexec " +
          program_path() + " \"$@\"");
  const std::string here = "cd " + scratch.path() + " && chmod +x spy && rm -f calls && export NIMPROVE=./spy && ";
  check_has(shell(here + script("sweep-parallel") + " 4 a t.thm --jobs 3").out, "40 instances");
  check_has(read_file(scratch.path("calls")), "--memory 300000000 --jobs 1");
  check_has(shell(here + script("sweep-parallel") + " 2 b t.thm --memory 1G").out, "40 instances");
  check_has(read_file(scratch.path("calls")), "t.thm --memory=1G --jobs 1");
  check_has(shell(here + "SLURM_ARRAY_TASK_ID=0 bash " + script("sweep.sbatch") + " 1 c t.thm --jobs 2 --progress").out,
            "40 instances");
}

BOOST_AUTO_TEST_CASE(the_defaults_follow_what_slurm_grants) {
  check_has(shell("SLURM_MEM_PER_NODE=200 $0 --resources").out, "memory 104857600\n");
  check_has(shell("SLURM_MEM_PER_CPU=50 SLURM_CPUS_ON_NODE=4 $0 --resources").out, "memory 104857600\n");
  check_has(shell("SLURM_CPUS_PER_TASK=1 $0 --resources").out, "jobs 1\n");
  for (const std::string all : {"0", "", "many"})
    BOOST_CHECK_EQUAL(shell("SLURM_MEM_PER_NODE=" + all + " $0 --resources").out, shell("$0 --resources").out);
}

BOOST_AUTO_TEST_CASE(the_reports_of_a_sweep_are_about_all_shards) {
  const Scratch scratch;
  scratch.write("t.thm", sweep_file);
  const std::string here = "cd " + scratch.path() + " && export NIMPROVE=$0 && ";
  const Ending ending =
      shell(here + script("sweep-parallel") + " 4 a t.thm --report 'a b.html' --junit=j.xml --format json");
  check_has(ending.out, R"("format": 1)");
  check_has(read_file(scratch.path("j.xml")), "40 instances");
  check_has(read_file(scratch.path("a b.html")), "holds");
  BOOST_CHECK(!has(read_file(scratch.path("a b.html")), "shard "));
  check_has(shell(here + "SLURM_ARRAY_TASK_ID=0 bash " + script("sweep.sbatch") + " 2 b t.thm --report r.html").err,
            "give --report to 'nimprove merge'");
}

BOOST_AUTO_TEST_CASE(a_file_system_without_locks) {
  const Scratch scratch;
  scratch.write("t.thm", sweep_file);
  const std::string here =
      "cd " + scratch.path() + " && export NIMPROVE=$0 LD_PRELOAD=${0%/*}/tests/libnimprove_no_locks.so && ";
  const Ending refused = shell(here + "timeout 60 $0 verify t.thm --store s.db");
  BOOST_CHECK_EQUAL(refused.code, 2);
  check_has(refused.err, "s.db: error: this file system has no locks");
  check_has(refused.err, "add --no-locks");
  check_has(shell(here + script("sweep-parallel") + " 3 stores t.thm --no-locks").out,
            "holds    pure  (exact, 40 instances");
  check_has(shell(here + "timeout 60 $0 merge stores/all.db").err, "has no locks");
  check_has(nimprove({"merge", scratch.path("stores/all.db")}).out, "40 instances");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace nimprove::test

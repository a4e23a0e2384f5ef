#!/usr/bin/env bash
# Runs scripts/sweep.sbatch on a one-node Slurm of its own, in a network namespace that has only a loopback.
# It needs root and Debian's slurmctld, slurmd, slurm-client, munge and iproute2, so it runs only if NIMPROVE_SLURM is set.
set -euo pipefail
[ -n "${NIMPROVE_SLURM:-}" ] || { echo "set NIMPROVE_SLURM=1 to run this test" && exit 77; }
[ "${2:-}" = inside ] || exec unshare --net --uts "$0" "$1" inside
export NIMPROVE=$1
root=$(cd "$(dirname "$0")/../.." && pwd)
ip link set lo up
ip address add 127.0.0.2/8 dev lo # Slurm does not come up while 127.0.0.1 is the only address.
hostname localhost
work=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null; wait; rm -rf "$work"' EXIT
cd "$work"
chmod 755 .
mkdir state spool
export SLURM_CONF=$work/slurm.conf
cat >slurm.conf <<CONF
ClusterName=test
SlurmctldHost=localhost
SlurmUser=root
AuthInfo=socket=$work/munge.socket
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
ProctrackType=proctrack/pgid
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
MailProg=/bin/true
NodeName=localhost CPUs=2
PartitionName=all Nodes=localhost Default=YES
CONF
mungekey --create --keyfile munge.key
munged --foreground --force --socket "$work/munge.socket" --key-file "$work/munge.key" --pid-file "$work/munge.pid" \
  --seed-file "$work/munge.seed" 2>munge.log &
until [ -S munge.socket ]; do sleep 0.1; done
slurmctld -D 2>slurmctld.log &
slurmd -D 2>slurmd.log &
for _ in $(seq 60); do [ "$(sinfo -h -o %T 2>/dev/null)" = idle ] && break || sleep 0.5; done
[ "$(sinfo -h -o %T)" = idle ] || { tail ./*.log && exit 1; }

submit() {
  timeout 120 sbatch --wait --array="$1" "$root/scripts/sweep.sbatch" 4 stores "$root/proofs/ward.thm" \
    --range c=3..128 || { tail ./*.log ./*.out && exit 1; }
}
submit 0,1,3
code=0
"$NIMPROVE" merge stores/*.db >partial.txt || code=$?
[ $code = 3 ]
grep 'shard 2/4 is missing' partial.txt
submit 2
"$NIMPROVE" merge stores/*.db --out all.db | grep '^holds .* 337344 instances'

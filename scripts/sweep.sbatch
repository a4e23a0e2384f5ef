#!/usr/bin/env bash
#SBATCH --job-name=nimprove
#SBATCH --nodes=1
#SBATCH --requeue
# One shard of a sweep for each task of a Slurm job array:
#
#   sbatch --array=0-63 --cpus-per-task=4 sweep.sbatch 64 stores ward.thm --range c=3..4096
#   nimprove merge stores/*.db --out all.db
#
# After a time limit or a lost node, submit it again, for all tasks or for those that merge names.
set -euo pipefail
if [ $# -lt 3 ] || [ -z "${SLURM_ARRAY_TASK_ID:-}" ]; then
  echo "usage: sbatch --array=0-LAST sweep.sbatch SHARDS FOLDER FILE.thm [FLAG...], where LAST is SHARDS - 1" >&2
  exit 2
fi
shards=$1 folder=$2
shift 2
if [[ " $* " =~ \ --(report|junit)[\ =] ]]; then
  echo "sweep.sbatch: every shard would write the same file; give --${BASH_REMATCH[1]} to 'nimprove merge'" >&2
  exit 2
fi
mkdir -p "$folder"

# These are defaults, which the user's own flags replace.
defaults=()
[[ " $* " =~ \ --jobs[\ =] ]] || defaults+=(--jobs "${SLURM_CPUS_PER_TASK:-1}")
[[ " $* " =~ \ --progress\  ]] || defaults+=(--progress)

# The number of shards is an argument because an array of only the missing tasks does not tell it.
exec "${NIMPROVE:-nimprove}" verify "$@" "${defaults[@]}" \
  --shard "$SLURM_ARRAY_TASK_ID/$shards" --store "$folder/shard-$SLURM_ARRAY_TASK_ID-of-$shards.db"

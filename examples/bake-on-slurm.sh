#!/usr/bin/env bash
# bake-on-slurm.sh INPUT WORLD SHARDS [WHICH]: bakes as a Slurm job array, and merges once all of it
# has succeeded. WHICH, such as 3,7, runs only those shards again before the merge.
# Every node needs `vistalod` on its PATH, and INPUT and WORLD's folder under the same names.
# sbatch reads the partition, account and time limit from SBATCH_PARTITION and the like.
set -euo pipefail
if [ $# -lt 3 ] || [ $# -gt 4 ]; then
    echo "Usage: $0 INPUT WORLD SHARDS [WHICH]" >&2
    exit 2
fi
input=$(realpath "$1") world=$(realpath "$2") count=$3 which=${4:-1-$3}
folder=$world.$count-shards
mkdir -p "$folder"

array=$(sbatch --parsable --job-name=vistalod-bake --array="$which" --chdir="$folder" \
    --output=%a.log /dev/stdin "$input" "$count" <<'JOB'
#!/bin/sh
exec vistalod bake "$1" --shard "$SLURM_ARRAY_TASK_ID/$2" -o "$SLURM_ARRAY_TASK_ID.shard" \
    --threads "$SLURM_CPUS_ON_NODE"
JOB
)

sbatch --job-name=vistalod-merge --dependency="afterok:${array%%;*}" --kill-on-invalid-dep=yes \
    --chdir="$folder" --output=merge.log /dev/stdin "$world" <<'JOB'
#!/bin/sh
exec vistalod merge ./*.shard -o "$1" --threads "$SLURM_CPUS_ON_NODE"
JOB
echo "The shards and the logs go to $folder"

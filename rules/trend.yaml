# Size jumps in a commit that grows the text of the tree by both this share and this many bytes.
size_jump_share: 0.2
size_jump_bytes: 32768
# Every commit is audited where their files, added up, are no more than this.
every_commit_files: 20000
# Otherwise one commit in this many is, and the rest only where the violations change.
stride: 8

# Size jumps in a commit that grows the text of the tree by both this share and this many bytes.
size_jump_share: 0.2
size_jump_bytes: 32768

# Turns `readelf --debug-dump=info` into the lines of describe-abi.sh.

# An entry starts: " <depth><id>: Abbrev Number: 7 (DW_TAG_member)".
/^ *<[0-9]+><[0-9a-f]+>:.*DW_TAG/ {
    split($1, place, /[<>]+/)
    id = place[3]
    open[place[2]] = id
    tag[id] = $NF
    gsub(/\(DW_TAG_|\)/, "", tag[id])
    parent[id] = open[place[2] - 1]
    child[parent[id], ++children[parent[id]]] = id
}
/DW_AT_name/ { name[id] = $NF }
/DW_AT_type/ { type[id] = $NF; gsub(/<0x|>/, "", type[id]) }
/DW_AT_byte_size/ { size[id] = number($NF) }
/DW_AT_(data_member_location|const_value|upper_bound)/ { value[id] = number($NF) }

function number(text,    sum, i) {
    if (text !~ /^0x/)
        return text + 0
    for (i = 3; i <= length(text); i++)
        sum = 16 * sum + index("0123456789abcdef", substr(text, i, 1)) - 1
    return sum
}

function spell(id,    text, i) {
    if (id == "")
        return "void"
    if (tag[id] == "const_type")
        return spell(type[id]) " const"
    if (tag[id] == "pointer_type")
        return spell(type[id]) "*"
    if (tag[id] == "array_type") {
        for (i = 1; i <= children[id]; i++)
            text = text "[" value[child[id, i]] + 1 "]"
        return spell(type[id]) text
    }
    if (tag[id] == "subroutine_type") {
        for (i = 1; i <= children[id]; i++)
            text = text (i > 1 ? ", " : "") spell(type[child[id, i]])
        return spell(type[id]) " (" text ")"
    }
    return name[id]
}

END {
    for (id in tag) {
        if (tag[id] == "variable")
            print "function", substr(name[id], length("function_") + 1), spell(type[type[id]])
        else if (tag[id] == "typedef" && name[id] ~ /^vista_/ && tag[type[id]] == "subroutine_type")
            print "callback", name[id], spell(type[id])
        else if (tag[id] == "enumerator" && name[id] ~ /^VISTA_/)
            print "constant", name[id], value[id]
        else if (tag[id] == "member" && name[parent[id]] ~ /^vista_/)
            print "field", name[parent[id]] "." name[id], value[id], spell(type[id])
        # A struct that starts with its size may grow.
        else if (tag[id] == "structure_type" && name[id] ~ /^vista_/ && size[id] &&
                 name[child[id, 1]] != "size")
            print "size", name[id], size[id]
    }
}

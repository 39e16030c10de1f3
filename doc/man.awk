# Turns the section `wanted` of a Markdown page into roff, under the heading `title`.
# Given a `command`, a table with a "For" column keeps only that command's rows.

function replace(text, old, new,    out, at) {
    for (out = ""; (at = index(text, old)) > 0; text = substr(text, at + length(old)))
        out = out substr(text, 1, at - 1) new
    return out text
}

function literal(text) {
    return "\\&" replace(replace(replace(text, "\\", "\\e"), "-", "\\-"), "'", "\\(aq")
}

# Sets what lies between pairs of a mark in bold.
function embolden(text, mark,    at) {
    while ((at = index(text, mark)) > 0) {
        bold = !bold
        text = substr(text, 1, at - 1) (bold ? "\\fB" : "\\fR") substr(text, at + length(mark))
    }
    return text
}

function prose(text,    link) {
    while (match(text, /\[[^][]*\]\([^)]*\)/)) {
        link = substr(text, RSTART + 1, RLENGTH - 1)
        text = substr(text, 1, RSTART - 1) substr(link, 1, index(link, "](") - 1) \
            substr(text, RSTART + RLENGTH)
    }
    return embolden(embolden(literal(text), "`"), "**")
}

function enter(kind) {
    if (kind == block)
        return
    if (block == "code")
        print ".fi\n.RE"
    if (kind == "code")
        print ".PP\n.RS 4\n.nf"
    if (kind == "text")
        print ".PP"
    block = kind
}

function concerns(commands) {
    if (commands ~ /^all but/)
        return !index(commands, command) && command != "control"
    return index(commands, command)
}

# A row becomes a tagged paragraph: its last cell, and then the others under their headings.
function row(    cells, count, i, first, tag) {
    count = split(replace($0, "\\|", "\001"), cells, / *\| */) - 1
    for (i = 2; i <= count; i++)
        cells[i] = replace(cells[i], "\001", "|")
    if (block != "table") {
        enter("table")
        for (i = 2; i <= count; i++)
            headings[i] = cells[i]
        return
    }
    if (cells[2] ~ /^---/ || (headings[3] == "For" && command && !concerns(cells[3])))
        return
    first = 3
    tag = cells[2]
    if (headings[2] == "Section") {
        section = tag == "" ? section : tag
        tag = section " " cells[first++]
    }
    print ".TP\n" prose(tag) "\n" prose(cells[count])
    for (i = first; i < count; i++)
        if (cells[i] != "" && !(headings[i] == "For" && command))
            print prose("(" headings[i] ": " cells[i] ")")
}

BEGIN { print ".SH " toupper(title) }

/^```/ { fenced = !fenced; next }
!fenced && /^##? / { inside = /^# / ? wanted == "" : substr($0, 4) == wanted; found += inside; next }
!inside || /^!\[/ { next }
fenced { enter("code"); print literal($0); next }
/^    / && (block == "" || block == "code") { enter("code"); print literal(substr($0, 5)); next }
/^$/ { enter(""); next }
/^###/ { enter(""); sub(/^#+ /, ""); print ".SS " prose($0); next }
/^\|/ { row(); next }
/^- / { enter("list"); print ".IP \\(bu 2\n" prose(substr($0, 3)); next }
{ if (block != "list") enter("text"); sub(/^ +/, ""); print prose($0) }

END {
    enter("")
    if (!found) {
        print FILENAME ": there is no section \"" wanted "\"" >"/dev/stderr"
        exit 1
    }
}

# Turns the help of one command into roff.
{ gsub(/\\/, "\\e"); gsub(/-/, "\\-"); gsub(/'/, "\\(aq") }
NR == 1 { print $0 "."; next }
/^(Positionals|Options):/ { listing = 1; next }
/^(Subcommands|Algorithms):/ { exit }
/^Usage:|^$|\\-\\-help/ { next }
!listing && sub(/^  /, "") { print ".PP\n.RS\n.nf\n\\&" $0 "\n.fi\n.RE" }
listing {
  # A long name pushes its meaning to the next line.
  if (sub(/^   +/, "")) { print "\\&" $0; next }
  split($0, parts, /  +/)
  print ".TP\n.B " parts[2]
  if (parts[3] != "") print "\\&" parts[3]
}

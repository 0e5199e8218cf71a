package lib

// What the toy analysis reacts to.
var faulty, fixable, fixed, risky, breaks, stalls, ping, pong, fails, crashes, hangs func(...int) int

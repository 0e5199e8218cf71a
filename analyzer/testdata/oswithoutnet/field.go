package oswithoutnet

// The rank is compared with small constants, as a loop's counter is, but does
// not count the turns. Unrolling by it would run into the work limit.
func RankedFailure(hosts, paths []string) string {
	var first error
	rank := 0
	for range paths {
		if rank > 2 {
			break
		}
		for _, host := range hosts {
			if err := dial(host); err != nil && rank < 1 {
				first, rank = err, 1
			}
		}
	}
	if system(first) { // want
		return "disk"
	}
	return "other"
}

// The built-in functions are effects like any other.
func PrintsWithBuiltin(addr string) {
	if system(dial(addr)) { // want
		println("disk failure")
	}
}

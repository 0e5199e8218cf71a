package ir

// Finish fills in Size, Live and each block's LoopEnd, for a function with that many registers.
//
// Live ranges are intervals of blocks, which take linear space. A range that
// is too long only keeps a dead value around for a while.
func (f *Func) Finish(registers int) {
	f.Live = make([][2]int32, registers)
	for r := range f.Live {
		f.Live[r] = [2]int32{int32(len(f.Blocks)), 0}
	}
	touch := func(r Reg, block int) {
		f.Live[r] = [2]int32{min(f.Live[r][0], int32(block)), max(f.Live[r][1], int32(block))}
	}
	var loops []int
	for b := range f.Blocks {
		block := &f.Blocks[b]
		f.Size += len(block.Instrs)
		for _, phi := range block.Phis {
			touch(phi.Dst, b)
		}
		for i := range block.Instrs {
			touch(block.Instrs[i].Dst, b)
		}
		for _, edge := range block.Succs {
			if edge.To <= b {
				f.Blocks[edge.To].LoopEnd = b + 1
			}
		}
	}
	f.Operands(func(block int, op *Operand) {
		touch(op.Reg, block)
		if op.Kind == Object {
			touch(Reg(op.Int), block)
			if op.Reg != 0 {
				touch(Reg(op.Int), int(f.Live[op.Reg][0]))
			}
		}
	})

	// A value that enters a loop is needed until the loop is done.
	firstLoopAfter := make([]int, len(f.Blocks)+1)
	for b := range f.Blocks {
		if f.Blocks[b].LoopEnd > 0 {
			loops = append(loops, b)
		}
		firstLoopAfter[b] = len(loops)
	}
	for r := range f.Live {
		live := &f.Live[r]
		for _, header := range loops[firstLoopAfter[live[0]]:] {
			if int32(header) > live[1] {
				break
			}
			live[1] = max(live[1], int32(f.Blocks[header].LoopEnd-1))
		}
	}
}

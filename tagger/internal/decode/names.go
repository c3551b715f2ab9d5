package decode

func (d *Decoder) weighNames() {}

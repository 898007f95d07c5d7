// Complex arithmetic. The includer defines `real` and `cplx` as float and vec2, or double and dvec2.

cplx fftMul(cplx a, cplx b) {
    return cplx(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

cplx fftConj(cplx a) {
    return cplx(a.x, -a.y);
}

// Times -i: a quarter turn in the forward direction.
cplx fftQuarter(cplx a) {
    return cplx(a.y, -a.x);
}

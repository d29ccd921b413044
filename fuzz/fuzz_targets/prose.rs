//! A rules text, beside a drawing of each common kind.

#![no_main]

const START: &str = "{ce:[[,,,],[,,,],[,,,],[,,,]],ca:[{ce:[[0,0],[0,1]],v:3}],\
    l:[{wp:[[1.5,0.5],[1.5,2.5],[2.5,2.5]],c:67F067,th:8},{wp:[[3.5,0.5],[3.5,2.5]],c:CFCFCF,th:20}],\
    u:[{ct:[3.5,0.5],w:0.8,h:0.8,r:t,c2:CFCFCF},{ct:[2.5,0.5],w:1,h:1,c2:E6261F}],\
    o:[{ct:[0.5,3],w:0.3,h:0.3,r:t,c1:#0,c2:#F},{ct:[3,3.5],te:'V'},{ct:[-0.5,2.5],te:'3'}],metadata:{rules:";

libfuzzer_sys::fuzz_target!(|data: &str| {
    gridpuzzle_fuzz::as_sudokupad_link(&format!("{START}'{}'}}}}", data.replace(['\'', '\\'], "")));
});

//! The same calls give the same bits. After a deliberate change, run with `BLESS=1`.

mod edge_values;
mod scenarios;

#[test]
fn any_number_of_threads_gives_the_golden_hashes() {
    if std::env::var_os("BLESS").is_some() {
        return std::fs::write("tests/golden/hashes.txt", scenarios::hashes(1)).unwrap();
    }
    for threads in [1, 2, 5] {
        assert_eq!(scenarios::hashes(threads), include_str!("hashes.txt"), "{threads} threads");
    }
}

#[test]
fn every_instruction_set_gives_the_golden_hashes() {
    let mut tried = 0;
    bolas::adapter::under_each_instruction_set(|name| {
        assert_eq!(scenarios::hashes(1), include_str!("hashes.txt"), "{name}");
        tried += 1;
    });
    let others = [cfg!(target_arch = "x86_64"), cfg!(feature = "test-scalar")];
    assert_eq!(tried, 1 + others.iter().filter(|is_built| **is_built).count());
}

#[test]
fn lanes_treat_nans_and_signed_zeros_as_a_comparison_does() {
    edge_values::check();
}

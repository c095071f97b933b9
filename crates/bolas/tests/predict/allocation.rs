//! Per-frame calls allocate nothing once warm.

use crate::{ALSO_RULED, RULED, ball, engine, pegs, set_of, unit};
use bolas::{Obstacle, Prediction, Predictor, Sweep};
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every call goes on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static COUNTING: Counting = Counting;

#[test]
fn a_warm_frame_of_moving_predicting_and_sweeping_allocates_nothing() {
    for name in RULED.into_iter().chain(ALSO_RULED).chain(["ideal", "godot"]) {
        let (engine, mut obstacles) =
            (engine(name, [0.0, -10.0]).length_unit(unit(name)), set_of(&pegs()));
        obstacles.add(&Obstacle::chain([[-9.0, 3.0], [0.0, 0.5], [9.0, 3.0]])).unwrap();
        obstacles
            .add(&Obstacle::polygon([[0.0, 13.0], [2.0, 13.0], [1.0, 14.0]]).spin(1.0))
            .unwrap();
        let mover = obstacles.add(&Obstacle::ball([0.0, 0.0], 0.5).velocity([1.0, 0.0])).unwrap();
        let mut path = Prediction::new();
        let mut frames = || {
            let before = ALLOCATIONS.get();
            for x in [-6.0, 0.5, 6.0] {
                obstacles.set_time(x).unwrap();
                obstacles.move_to(mover, [x, 9.0]).unwrap();
                let predictor = Predictor::new(&engine).obstacles(&obstacles).steps(400);
                predictor.predict_into(&ball([x, 15.0], [1.0, 0.0]), &mut path).unwrap();
                assert!(path.hits().len() > 2);
                assert!(Sweep::new([x, 15.0], [x, -5.0], 0.2).cast(&obstacles).unwrap().is_some());
            }
            ALLOCATIONS.get() - before
        };
        assert!(frames() > 0);
        frames();
        assert_eq!(frames(), 0, "{name}");
    }
}

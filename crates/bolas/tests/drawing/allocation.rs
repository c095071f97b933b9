use crate::*;
use bolas::{Mesh, Skin, Swipe};

#[test]
fn drawing_pointing_and_a_missed_swipe_allocate_nothing_once_warm() {
    let ((world, rope), mut mesh) = (&mut afloat(&helix(0.3, 30)), Mesh::new());
    let mut frame = || {
        let view = world.rope(*rope).unwrap().meeting_pins();
        mesh.clear();
        view.tube(&Skin::new(), &mut mesh).unwrap();
        view.ribbon(&Skin::new(), &mut mesh).unwrap();
        assert_eq!(view.frames(2).chain(view.bones()).count(), 91);
        assert!(world.ray([0.0; 3], [2.0, 0.0, 0.0], 0.1).unwrap().is_some());
        assert!(world.nearest([0.0; 3], 2.0).unwrap().is_some());
        let miss = Swipe::blade([[9.0; 3], [8.0; 3]], [[9.0; 3], [8.0, 9.0, 9.0]]);
        assert!(world.swipe(&miss).unwrap().is_empty());
    };
    frame();
    assert_eq!(allocation_counter::measure(frame).count_total, 0);
}

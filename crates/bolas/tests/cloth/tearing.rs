//! Tears and cuts.

use super::*;
use bolas::Event;

/// Checks that no face, mass or texture was lost or changed by tearing.
fn assert_whole<const D: usize>(world: &World<D>, before: &World<D>, id: ClothId) {
    let (cloth, old) = (world.cloth(id).unwrap(), before.cloth(id).unwrap());
    let (sources, uvs): (Vec<_>, Vec<_>) = (cloth.sources().collect(), old.uvs().collect());
    let triangles = cloth.triangles().iter().map(|corners| corners.map(|at| sources[at as usize]));
    assert!(triangles.eq(old.triangles().iter().copied()));
    assert!(cloth.uvs().eq(sources.iter().map(|&source| uvs[source as usize])));
    assert_close(total(world, id, |own| own.mass()), total(before, id, |own| own.mass()), 1e-5);
}

#[test]
fn it_holds_under_its_strength_and_over_it_drops_its_load() {
    for (load, tears) in [(2.0, false), (12.0, true)] {
        let mut world = World::new([0.0, -G]).unwrap();
        let sheet = Cloth::grid([0.0; 2], [2.0, 0.0], [0.0, -2.0], [15, 15]).pin_top_edge();
        let sheet = world.add_cloth(&sheet.weight(-8, load).break_force(50.0)).unwrap();
        let (before, mut events) = (world.clone(), Vec::new());
        for _ in 0..120 {
            run(&mut world, 1);
            events.extend_from_slice(world.events());
        }
        let cloth = world.cloth(sheet).unwrap();
        assert_eq!(events.len(), cloth.particles().len() - 225);
        assert!(
            events
                .iter()
                .all(|event| matches!(event, Event::ClothTore { force, .. } if *force > 50.0))
        );
        assert_eq!(
            (cloth.revision() > 0, cloth.positions().any(|at| at[1] < -5.0)),
            (tears, tears)
        );
        assert_whole(&world, &before, sheet);
        assert_under(cloth.mean_strain(), 0.002);
    }
}

#[test]
fn a_row_of_tears_drops_what_is_below_it() {
    let mut world = world();
    let cloth = world.add_cloth(&upright(9).pin_top_edge()).unwrap();
    let before = world.clone();
    for vertex in (36..45).step_by(2) {
        world.tear(particle(&world, cloth, vertex), [0.0, 1.0, 0.0]).unwrap();
    }
    assert_eq!((world.events().len(), world.cloth(cloth).unwrap().vertex_count()), (9, 90));
    run(&mut world, 60);
    let at = positions(&world, cloth);
    assert!(at[..36].iter().all(|at| at[1] > -1.0) && at[45..81].iter().all(|at| at[1] < -3.0));
    assert_whole(&world, &before, cloth);
}

#[test]
fn random_tears_lose_nothing() {
    let (mut world, mut dice) = (world(), Dice(11));
    let cloth = world.add_cloth(&irregular(10).pins(0..10).hits_itself(true)).unwrap();
    let before = world.clone();
    for _ in 0..200 {
        let particles = world.cloth(cloth).unwrap().particles();
        let normal = [0; 3].map(|_| dice.between(-1.0, 1.0));
        world.tear(particles[dice.below(particles.len())], normal).unwrap();
        assert_under(strains(&mut world, cloth, 1).0, 0.01);
    }
    assert!(world.cloth(cloth).unwrap().particles().len() > 200);
    assert_whole(&world, &before, cloth);
}

#[test]
fn a_slanting_swipe_drops_what_is_below_it_and_reports_the_splits() {
    let mut world = World::new([0.0, -G]).unwrap();
    let sheet = Cloth::grid([0.0; 2], [2.0, 0.0], [0.0, -2.0], [21, 21]).pin_top_edge();
    let sheet = world.add_cloth(&sheet).unwrap();
    let before = world.clone();
    // In two strokes, which must join up.
    for [from, to] in [[[-0.5, -0.27], [1.1, -1.07]], [[0.9, -0.97], [2.5, -1.77]]] {
        assert_eq!(world.swipe(&bolas::Swipe::line(from, to)).unwrap().len(), 1);
    }
    assert_eq!(world.events().len(), world.cloth(sheet).unwrap().particles().len() - 441);
    run(&mut world, 90);
    for ([x, y], now) in positions(&before, sheet).into_iter().zip(positions(&world, sheet)) {
        let above = y + 0.52 + x / 2.0;
        assert!(above.abs() < 0.12 || (above > 0.0) == (now[1] > -3.0), "{x} {y}");
    }
    assert_whole(&world, &before, sheet);
}

#[test]
fn a_stroke_cuts_the_same_in_one_call_and_in_many() {
    let mut dice = Dice(5);
    for _ in 0..30 {
        let mut whole = World::new([0.0; 2]).unwrap();
        let sheet = Cloth::grid([0.0; 2], [2.0, 0.0], [0.0, -2.0], [4 + dice.below(20); 2]);
        let sheet = whole.add_cloth(&sheet).unwrap();
        let (mut pieces, calls) = (whole.clone(), 2 + dice.below(120));
        let (left, right) = (dice.between(-1.6, -0.4), dice.between(-1.6, -0.4));
        let at = |call: usize| {
            let fraction = call as f32 / calls as f32;
            [2.2 * fraction - 0.1, left + (right - left) * fraction]
        };
        assert_eq!(whole.swipe(&bolas::Swipe::line(at(0), at(calls))).unwrap().len(), 1);
        for call in 0..calls {
            pieces.swipe(&bolas::Swipe::line(at(call), at(call + 1))).unwrap();
            let saved = pieces.save();
            pieces.restore(&saved).unwrap();
        }
        let [whole, pieces] = [whole, pieces].map(|world| {
            let mut places = positions(&world, sheet);
            places.sort_by(|a, b| a.partial_cmp(b).unwrap());
            places
        });
        assert_eq!(whole, pieces, "{calls} calls");
    }
}

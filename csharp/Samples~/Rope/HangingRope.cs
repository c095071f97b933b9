using Bolas;
using UnityEngine;

/// <summary>A rope between two transforms. For many ropes, share one world among them.</summary>
public class HangingRope : MonoBehaviour
{
    public Transform from;
    public Transform to;
    public LineRenderer line;
    public float length = 5;

    readonly Vector3[] points = new Vector3[21];
    World world;
    RopeId rope;

    void OnEnable()
    {
        world = new World(3, Physics.gravity);
        rope = world.AddRope(new RopeDef
        {
            From = from.position,
            To = to.position,
            Length = length,
            Segments = points.Length - 1,
            Pins = new[] { 0, -1 },
        });
        line.positionCount = points.Length;
    }

    void LateUpdate()
    {
        world.MovePin(world.RopeParticle(rope, 0), from.position);
        world.MovePin(world.RopeParticle(rope, -1), to.position);
        world.Advance(Time.deltaTime);
        world.RopeDrawnPositions(rope, meetingPins: true, Vec.Cast<Vector3>(points));
        line.SetPositions(points);
    }

    void OnDisable() => world?.Dispose();
}

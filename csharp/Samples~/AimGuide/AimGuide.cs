using Bolas;
using UnityEngine;

/// <summary>Draws the path that a body will fly once it is given the launch velocity.</summary>
public class AimGuide : MonoBehaviour
{
    public Rigidbody2D ball;
    public LineRenderer line;
    public Vector2 launch = new Vector2(8, 10);

    readonly DVec[] dots = new DVec[30];
    Engine engine;

    void OnEnable()
    {
        // Unity's 2D physics is Box2D.
        var def = new EngineDef { Name = "box2d-2.4", Gravity = Physics2D.gravity, Dt = Time.fixedDeltaTime };
        engine = new Engine(2, def);
        line.positionCount = dots.Length;
    }

    void Update()
    {
        var shot = new ShotDef { From = ball.position, Velocity = launch, GravityScale = ball.gravityScale };
#if UNITY_6000_0_OR_NEWER
        shot.Damping = ball.linearDamping;
#else
        shot.Damping = ball.drag;
#endif
        engine.DotsByStep(shot, 3, dots);
        for (int i = 0; i < dots.Length; i++) line.SetPosition(i, (Vector3)dots[i]);
    }

    void OnDisable() => engine?.Dispose();
}

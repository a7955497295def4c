# Applied whole or not at all.
string frame_id      # of the poses; empty is the scene's frame
SceneObject[] put    # adds each object, or replaces the one of its name
SceneObject[] move   # only name, position and, if given, the rotation are read
string[] remove

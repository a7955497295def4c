string kind
string frame_id  # empty is the scene's frame
float64[3] position
